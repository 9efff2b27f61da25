#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace shatterbox {

/// How much larger than usual the user wants everything under this video driver of SDL's. It is 1
/// where SDL itself gives the window more pixels than points.
double desktop_scale(std::string_view video_driver);

/// The files of the system's fonts, with those that best stand in for another font first. Given a
/// letter, it may leave out those that lack it.
std::vector<std::filesystem::path> font_files(std::optional<char32_t> letter = std::nullopt,
                                              bool is_bold = false);

// What the user of this system can do, each as a sentence with no full stop.

std::string_view how_to_get_opengl();
std::string_view how_to_get_ffmpeg();

}  // namespace shatterbox
