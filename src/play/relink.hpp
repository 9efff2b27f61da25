#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace shatterbox {

/// The pictures that have been found, by the placeholders that stood for them.
using FoundPictures = std::map<std::shared_ptr<const Sprite>, std::shared_ptr<const Sprite>>;

/// Loads `file` for each of the `missing` placeholders that stands for `source`. Pictures are
/// mostly moved together, so it also looks for each of the others beside `file`. Throws Error if
/// `file` itself cannot be loaded.
FoundPictures find_pictures(const std::vector<std::shared_ptr<const Sprite>>& missing,
                            const std::string& source, const std::filesystem::path& file);

Scene relinked(Scene scene, const FoundPictures& found);

}  // namespace shatterbox
