#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "image/image.hpp"

namespace shatterbox {

/// From "#rrggbb". It is opaque.
std::optional<Rgba> colour_named(std::string_view name);
std::string name_of(Rgba colour);

}  // namespace shatterbox
