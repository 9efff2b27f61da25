#pragma once

#include <span>
#include <string>

#include "geometry/polygon.hpp"

namespace shatterbox {

struct NamedBox {
    std::string name;
    Bounds box;
};

/// A JSON list of each name with its left, top, right and bottom.
std::string format_controls(std::span<const NamedBox> controls);

}  // namespace shatterbox
