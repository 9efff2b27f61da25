#pragma once

#include "image/image.hpp"

namespace shatterbox {

constexpr int kHazeSide = 96;

/// Two white squares of that side, left to right: a billow lit from above, and a smooth glow.
Image haze_image();

}  // namespace shatterbox
