#pragma once

#include <vector>

#include "fracture/run_mask.hpp"
#include "geometry/polygon.hpp"

namespace shatterbox {

struct ColliderDetail {
    double tolerance = 1;  ///< Pixels: the Douglas-Peucker tolerance.
    /// Pixels. A thinner shape gets a tolerance that is smaller in proportion.
    double full_thickness = 0;
};

/// In image pixels. A mask that is not empty has at least one outline and one part.
struct Collider {
    std::vector<Ring> outlines;
    std::vector<Ring> parts;
};

/// The collider's outlines alone.
std::vector<Ring> simplified_outlines(const RunMask& solid, ColliderDetail detail);

/// Their convex parts, or none if those would be more than `most`.
std::vector<Ring> parts_within(const std::vector<Ring>& outlines, std::size_t most);

/// For export. Unless the tolerance is 0, the parts are in proportion to the area, and so only
/// cover a mask that is too thin or ragged for them to follow.
Collider make_collider(const RunMask& solid, const ColliderDetail& detail);

/// The price, for a work meter, of simplifying the outlines of a mask. A spiral costs more with
/// each turn.
inline double outline_work_per_run(std::int64_t runs, int rows) {
    constexpr double kWorkPerRunOfARow = 5;
    return kWorkPerRunOfARow * static_cast<double>(runs) / rows;
}

}  // namespace shatterbox
