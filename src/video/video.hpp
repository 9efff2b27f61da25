#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "image/tone_map.hpp"
#include "video/yuv.hpp"

namespace shatterbox {

/// What is known of a file that plays. Its frames are numbered from 0, at an even rate.
struct Video {
    std::string name;            ///< For messages.
    std::filesystem::path file;  ///< A full path.
    /// ffmpeg's name of its container. It is empty for a WebP, which ffmpeg cannot animate.
    std::string_view demuxer{};
    bool is_animation = false;  ///< A GIF, WebP or PNG.
    int plays = 1;              ///< An animation may repeat. At 0 it does so for ever.

    Pixel size{};  ///< Upright, and in square pixels.
    double fps = 30;
    double seconds = 0;  ///< As its header says, or 0.
    bool has_alpha = false;
    bool has_sound = false;

    // How ffmpeg must be asked for it.
    double first_seconds = 0;  ///< The time of its first frame.
    std::string_view decoder{};
    std::string_view matrix = "auto";
    /// If it is plain yuv420p, which is then converted here and not by ffmpeg.
    std::optional<LumaWeights> luma{};
    ColourCodes colours{};
    bool is_interlaced = false;
};

std::vector<std::string> video_extensions();

/// Whether its first bytes are those of a video or a playlist, and not of a picture.
bool is_video_file(const std::string& source);

// The next two throw an Error that starts with `source`.

Video probe_video(const std::string& source);
/// `bytes` are all of the file, which is a GIF, WebP or PNG of several frames.
Video probe_animation(const std::string& source, std::string_view bytes);

/// The usual rate that it is within rounding of, or else itself.
double tidy_rate(double fps);

[[noreturn]] void refuse_video(const Video& video, std::string_view cause);

}  // namespace shatterbox
