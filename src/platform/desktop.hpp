#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace shatterbox {

/// How much larger than usual the user wants everything under this video driver of SDL's. It is 1
/// where SDL itself gives the window more pixels than points.
double desktop_scale(std::string_view video_driver);

/// Gives `take` the files of the system's fonts that may have the letter, the best first, until it
/// returns true.
void offer_system_fonts(char32_t letter, const std::function<bool(std::string)>& take);

// What the user of this system can do, each as a sentence with no full stop.

std::string_view how_to_get_opengl();
std::string_view how_to_get_ffmpeg();

}  // namespace shatterbox
