#pragma once

#include <filesystem>
#include <string_view>

#include "scene/shot.hpp"

namespace shatterbox {

constexpr std::string_view kPlayPreset = "builtin:play";
constexpr std::string_view kClassicPreset = "builtin:classic";
constexpr std::string_view kStingPreset = "builtin:sting";

// These throw an Error that names the file, the place and the cause.

/// `file` may also be "builtin:NAME".
Preset load_preset(const std::filesystem::path& file);
void save_preset(const Preset& preset, const std::filesystem::path& file);

}  // namespace shatterbox
