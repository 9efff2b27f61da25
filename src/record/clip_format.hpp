#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "record/take.hpp"
#include "render/renderer.hpp"

namespace shatterbox {

struct NamedFormat {
    std::string_view name;  ///< Its extension; a folder of frames has none.
    const char* label;
    ClipFormat format;
};

/// In the order of ClipFormat.
constexpr auto kClipFormats = std::to_array<NamedFormat>({
    {".mp4", "MP4 video", ClipFormat::Mp4},
    {".webm", "WebM video", ClipFormat::WebM},
    {".mov", "MOV (ProRes)", ClipFormat::Mov},
    {".gif", "GIF", ClipFormat::Gif},
    {".webp", "Animated WebP", ClipFormat::WebP},
    {".apng", "Animated PNG", ClipFormat::Apng},
    {"", "PNG frames", ClipFormat::Frames},
    {".png", "Sprite sheet", ClipFormat::Sheet},
    {".wav", "WAV (sound only)", ClipFormat::Wav},
});

inline std::string_view extension_for(ClipFormat format) {
    return kClipFormats[static_cast<std::size_t>(format)].name;
}

/// Those that ffmpeg makes.
inline bool is_video(ClipFormat format) {
    return format == ClipFormat::Mp4 || format == ClipFormat::WebM || format == ClipFormat::Mov;
}

inline bool has_sound(ClipFormat format) {
    return is_video(format) || format == ClipFormat::Wav;
}

inline bool is_animation(ClipFormat format) {
    return format == ClipFormat::Gif || format == ClipFormat::WebP || format == ClipFormat::Apng;
}

inline bool is_png(ClipFormat format) {
    return format == ClipFormat::Frames || format == ClipFormat::Sheet;
}

/// Which of ffmpeg's encoders a video uses.
struct Codecs {
    std::string_view video{};
    std::string_view audio{};  ///< Empty if the video is mute, or it has none that will do.
};

/// What to write: a shot's options as they work out for its format.
struct ClipSpec {
    std::filesystem::path out;
    ClipFormat format = ClipFormat::Mp4;
    Pixel size{};
    double fps = 30;
    Background background{};
    Look look{};
    bool punches_hits = false;  ///< It stands in for the shake where there is no room.
    Optics optics{};
    bool pixel = false;
    bool mute = false;  ///< A WAV file never is.
    int columns = 0;    ///< Of a sheet; 0 is as near a square as it comes.
    int padding = 0;
    int sheet_size = 4096;
    int plays = 0;  ///< Of an animation; 0 is for ever.
    std::int64_t max_bytes = 0;
    bool force = false;
    Codecs codecs{};
    std::vector<std::string> notes{};  ///< Where it differs from what was asked.

    // The recording sets these.
    int frames = 0;
    double quality = 1;  ///< Down to 0, for a smaller file.

    [[nodiscard]] bool transparent() const;
    /// Levels by which a pixel may be off, to be like its neighbour.
    [[nodiscard]] double slack() const { return 30 * (1 - quality); }
    /// Frames and seconds, in lowest terms or nearly so.
    [[nodiscard]] std::pair<int, int> rate() const;
};

ClipFormat format_of(const Shot& shot);
/// Whether the shot's file has sound in it. A WAV file always has.
bool has_sound(const Shot& shot);
/// The format of that extension, in any letter case.
std::optional<ClipFormat> format_of(const std::filesystem::path& out);

// Where the shot does not say, these two are those of the scene's footage, if it has any.
Pixel frame_size(const Scene& scene);
double frame_rate(const Scene& scene);

ClipSpec spec_of(const Take& take);

/// Throws Error unless the output can be written. For a video it also asks ffmpeg for its encoders.
void prepare_output(ClipSpec& spec);

}  // namespace shatterbox
