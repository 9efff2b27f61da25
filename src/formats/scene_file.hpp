#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sim/scene.hpp"

namespace shatterbox {

constexpr std::size_t kMaxSceneBytes = std::size_t{256} << 20U;

/// Whether `source` names a scene and not an image: a built-in scene, a .json file, or a file that
/// starts with a brace.
bool is_scene(const std::string& source);

/// Loads the scene and its images. Throws an Error that names the file, the place and the cause.
Scene load_scene(const std::string& source);

/// `file` names the scene in errors, and image paths are relative to it.
Scene parse_scene(std::string_view text, const std::string& file);

/// Notes this build and the images' checksums, and gives the images' paths from the file's folder.
void save_scene(const Scene& scene, const std::filesystem::path& file);

}  // namespace shatterbox
