#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "render/renderer.hpp"

namespace shatterbox {

enum class ClipFormat : std::uint8_t { Mp4, Gif, WebM, Mov, Frames, Sheet };
enum class ClipOrder : std::uint8_t { Forward, Reverse, Loop };

struct NamedFormat {
    std::string_view name;  ///< Its extension; a folder of frames has none.
    const char* label;
    ClipFormat format;
};

constexpr auto kClipFormats = std::to_array<NamedFormat>({
    {".mp4", "MP4 video", ClipFormat::Mp4},
    {".gif", "GIF", ClipFormat::Gif},
    {".webm", "WebM video", ClipFormat::WebM},
    {".mov", "MOV (ProRes, for editing)", ClipFormat::Mov},
    {"", "PNG frames", ClipFormat::Frames},
});

constexpr Pixel kLargestClip{3840, 2160};

/// What to write.
struct ClipSpec {
    std::filesystem::path out;
    ClipFormat format = ClipFormat::Mp4;
    Pixel size{};
    int fps = 30;
    int frames = 0;
    ClipOrder order = ClipOrder::Forward;
    Background background{};
    Look look{};
    bool force = false;

    [[nodiscard]] bool transparent() const;
    [[nodiscard]] bool has_sound() const;
};

/// By the extension. Throws UsageError.
ClipFormat format_of(const std::filesystem::path& out, bool sheet);

Pixel default_size(ClipFormat format);

/// Changes the size or the rate where the format needs it, and says so. Throws UsageError if the
/// format cannot do what is asked.
std::vector<std::string> fit_to_format(ClipSpec& spec);

/// Throws Error unless the output can be written, and the encoder is there if one is needed.
void check_clip_output(const ClipSpec& spec);

}  // namespace shatterbox
