#pragma once

#include <cstddef>
#include <vector>

#include "fracture/run_mask.hpp"
#include "geometry/polygon.hpp"

namespace shatterbox {

/// The hull of a mask that is not empty, as one convex part.
Ring hull_of(const RunMask& mask);

/// At most `most` convex parts that together hold the mask, however ragged it is. They bridge its
/// gaps and holes, the widest last. No part is divided once it is within about `tolerance` pixels.
std::vector<Ring> convex_cover(const RunMask& mask, std::size_t most, double tolerance);

}  // namespace shatterbox
