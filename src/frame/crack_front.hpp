#pragma once

#include <vector>

#include "fracture/damage.hpp"
#include "geometry/triangulate.hpp"

namespace shatterbox {

/// How the cracks of one break are seen to run through a piece. It is in the pixels of the image,
/// and in ticks.
struct CrackFront {
    Vec2 strike{};
    double reach = 1;  ///< From the strike to the farthest crack.
    double start = 0;
    double end = 0;
    std::vector<Segment> old_edges{};  ///< The cracks and broken edges that showed before it.
    std::vector<Dent> crushes{};       ///< Where it and the strikes before it landed.
    bool of_shard = false;             ///< What broke was itself a shard.

    /// How far the front is past a point at that time, as a share of the reach. It is negative
    /// where the front has yet to come, and it never falls. The front is ragged.
    [[nodiscard]] double lead(Vec2 point, double time) const;
};

}  // namespace shatterbox
