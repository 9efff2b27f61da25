#pragma once

#include <filesystem>
#include <string>

namespace shatterbox {

/// The file that a scene in `folder` means by `written`. Where no file has just that path, it
/// allows for a scene typed on Windows: backslashes, and another letter case.
std::filesystem::path locate_image(const std::filesystem::path& folder, const std::string& written);

/// How a scene in `folder` writes the path of `image`.
std::string path_to_write(const std::filesystem::path& folder, const std::filesystem::path& image);

}  // namespace shatterbox
