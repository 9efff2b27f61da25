#pragma once

#include <cstdint>
#include <limits>

#include "fracture/crack_map.hpp"
#include "fracture/radial.hpp"

namespace shatterbox {

struct StrikeSettings {
    CrackStyle cracks;
    double min_area = 20;  ///< Pixels.
    std::uint64_t seed = 1;
    CrackPattern pattern = radial_cracks;
    double grain = 0;  ///< Radians in the image: the direction in which wood would split.
    ShardForm shard_form{};
    int shards = 0;  ///< How many to make in all. At 0, those of the pattern, and `chips` more.
    int chips = 0;
    /// For a preview that must be quick: the finest cracks, beyond this many shards, are left out.
    int most_shards = std::numeric_limits<int>::max();
    /// Over a picture of that size. It takes the place of all other cracks, unless it parts
    /// nothing.
    const CrackMap* map = nullptr;
    Pixel picture_size{};
    WorkMeter meter{};
};

struct Strike {
    std::vector<Polyline> cracks;
    Partition partition;
};

/// Cracks `solid` from `pixel`, which must be one of its own. The island that holds the pixel
/// always splits if it has room for two shards, and otherwise turns to dust. The result depends on
/// the arguments alone, so a preview is exact and uses nothing up.
Strike strike(const RunMask& solid, Pixel pixel, const StrikeSettings& settings);

}  // namespace shatterbox
