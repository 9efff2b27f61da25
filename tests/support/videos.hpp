#pragma once

#include <string>

#include "support/workspace.hpp"

namespace shatterbox {

/// Runs ffmpeg, which must succeed. `words` have spaces between them.
void run_ffmpeg(const Workspace& files, const std::string& words);

/// An input for ffmpeg whose red is four times the frame's number, over one green and one blue.
std::string counting_input(double seconds, const std::string& rate = "30", int green = 60,
                           int blue = 200, const std::string& size = "96x54");
/// Writes such a video, without loss but for its levels. `more` comes before the codec.
void write_counting_video(const Workspace& files, const std::string& name, const std::string& input,
                          const std::string& more = "");

inline int count_shown_by(Rgba pixel) {
    return (pixel.r + 2) / 4;
}

inline Rgba middle_pixel(const Image& image) {
    return image.row(image.size().y / 2)[image.size().x / 2];
}

}  // namespace shatterbox
