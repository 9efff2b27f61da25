#pragma once

#include <span>

#include "fracture/run_mask.hpp"
#include "geometry/polygon.hpp"
#include "geometry/work_budget.hpp"

namespace shatterbox {

/// Every pixel of `box` that a path passes through. A crack's pixels share edges, not just corners,
/// so an 8-connected fill cannot slip across it.
RunMask crack_mask(std::span<const Polyline> paths, const PixelBox& box, WorkMeter meter = {});

}  // namespace shatterbox
