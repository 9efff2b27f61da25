#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/vec.hpp"

namespace shatterbox {

/// How one region of a coarse strike is yet to be cracked. It depends on no other region, so they
/// can be cracked in any order, on any thread and in any tick.
struct Refinement {
    Vec2 strike{};
    double reach = 1;  ///< Pixels: that of the whole strike.
    double toughness = 1;
    std::uint64_t seed = 0;
    int shards = 1;  ///< With one, it stays as it is.
};

/// What a region asks for when shards are shared out.
struct Demand {
    double weight = 1;
    int most = 1;
};

/// For each demand, from 1 to its most. They add up to `shards` if they can, in proportion to the
/// weights.
std::vector<int> share_out(int shards, std::span<const Demand> demands);

}  // namespace shatterbox
