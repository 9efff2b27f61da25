#pragma once

#include <cstdint>
#include <vector>

#include "sim/stage.hpp"

namespace shatterbox {

/// A stretch of a slice's line that lies on one piece.
struct Crossing {
    enum class Fate : std::uint8_t { Cut, NotThrough, Unbreakable };

    Segment stretch;  ///< In the world.
    Fate fate = Fate::Cut;
};

/// What the slice would do to each rope, and each piece in the plane, that it meets.
std::vector<Crossing> forecast_slice(const Stage& stage, const SliceAction& line);

}  // namespace shatterbox
