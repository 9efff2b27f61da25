#pragma once

#include <filesystem>
#include <string>

namespace shatterbox {

/// What `folder` has by that name, or else by the only name that folds to the same. With neither,
/// it is the path that the name would have.
std::filesystem::path locate_entry(const std::filesystem::path& folder,
                                   const std::filesystem::path& name);

/// The file that a scene in `folder` means by `written`. Where no file has just that path, it
/// allows for a scene from Windows or a Mac: backslashes, letter case and the spelling of accents.
std::filesystem::path locate_image(const std::filesystem::path& folder, const std::string& written);

/// How a scene in `folder` writes the path of `image`.
std::string path_to_write(const std::filesystem::path& folder, const std::filesystem::path& image);

}  // namespace shatterbox
