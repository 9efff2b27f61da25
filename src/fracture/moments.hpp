#pragma once

#include <cstdint>

#include "fracture/run_mask.hpp"

namespace shatterbox {

/// Mass properties of pixels that each weigh 1. They add up exactly over any partition.
struct Moments {
    std::int64_t area = 0;
    Vec2 centroid{};
    double inertia = 0;  ///< About the centroid, in pixels to the fourth power.
};

Moments moments_of(const RunMask& mask);

}  // namespace shatterbox
