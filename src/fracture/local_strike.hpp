#pragma once

#include "fracture/strike.hpp"

namespace shatterbox {

constexpr double kFullPower = 0.999;  ///< Ten tenths must add up to it.

/// How hard and how far a strike bites.
struct Bite {
    double reach = kWholePiece;  ///< Pixels.
    double power = 1;
    /// The cracks that stay are seen to run between these two ticks.
    double start = 0;
    double end = 0;
};

/// As `strike`, on a piece that may be damaged already, and with a bite that may be less than all.
Strike strike_with(const RunMask& solid, Damage damage, Pixel pixel, const Bite& bite,
                   StrikeSettings settings);

}  // namespace shatterbox
