#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "scene/sprite.hpp"

namespace shatterbox {

/// What a `throw` action throws.
constexpr std::string_view kBallSprite = "builtin:ball";

/// The NAMEs of the embedded files `folder`/NAME`extension`.
std::vector<std::string> builtin_names(std::string_view folder, std::string_view extension);

/// From a file, or from "builtin:NAME". Throws an Error that names the source and the cause.
std::shared_ptr<const Sprite> load_sprite(const std::string& source);

}  // namespace shatterbox
