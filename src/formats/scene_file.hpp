#pragma once

#include <string>
#include <string_view>

#include "sim/scene.hpp"

namespace shatterbox {

constexpr int kMaxTicks = 100'000'000;

/// Whether `source` names a scene and not an image: a built-in scene, a .json file, or a file that
/// starts with a brace.
bool is_scene(const std::string& source);

/// Loads the scene and its images. Throws an Error that names the file, the place and the cause.
Scene load_scene(const std::string& source);

/// `file` names the scene in errors, and image paths are relative to it.
Scene parse_scene(std::string_view text, const std::string& file);

}  // namespace shatterbox
