#pragma once

#include <cstdint>

#include "image/image.hpp"

namespace shatterbox {

/// The white pictures that particles are drawn with. Each fills the square from -1 to 1.
enum class Haze : std::uint8_t { Cloud = 0, Glow = 4, Disc = 5, Splinter = 6, Chip = 8 };

/// There are so many clouds, and so many chips, each numbered from its first.
constexpr int kHazeVariants = 4;
constexpr int kHazeSide = 128;

/// All of them, as squares of that side, in rows of kHazeVariants.
Image haze_image();

}  // namespace shatterbox
