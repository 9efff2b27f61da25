#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "geometry/vec.hpp"

namespace shatterbox {

using Polyline = std::vector<Vec2>;

/// A closed loop whose first vertex is not repeated. Outer rings have positive signed area and
/// holes negative.
using Ring = std::vector<Vec2>;

/// Calls visit(from, to) for each edge, the closing one first.
template <class Visit>
void for_each_edge(std::span<const Vec2> ring, Visit visit) {
    for (std::size_t from = ring.size() - 1, to = 0; to < ring.size(); from = to++) {
        visit(ring[from], ring[to]);
    }
}

inline Ring box_ring(Vec2 min, Vec2 max) {
    return {min, {max.x, min.y}, max, {min.x, max.y}};
}

/// Where a segment comes nearest to a point, from 0 at its start to 1 at its end.
inline double share_nearest(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    return std::clamp(glm::dot(point - from, along) / std::max(1e-12, length_squared(along)), 0.0,
                      1.0);
}

inline double distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
    return glm::distance(point, from + (to - from) * share_nearest(point, from, to));
}

/// Appends what a convex polygon has where `height` is not negative. `mix` makes a corner that lies
/// a share of the way from one to another. Two polygons cut an edge that they share at one point.
template <class Corner, class Height, class Mix>
void keep_above(const std::vector<Corner>& polygon, Height height, Mix mix,
                std::vector<Corner>& kept) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Corner& here = polygon[i];
        const Corner& next = polygon[(i + 1) % polygon.size()];
        const bool is_kept = height(here) >= 0;
        if (is_kept) {
            kept.push_back(here);
        }
        if (is_kept != (height(next) >= 0)) {
            const Corner& above = is_kept ? here : next;
            const Corner& below = is_kept ? next : here;
            kept.push_back(mix(above, below, height(above) / (height(above) - height(below))));
        }
    }
}

double signed_area(std::span<const Vec2> ring);
double perimeter(std::span<const Vec2> ring);
Bounds bounds_of(std::span<const Vec2> points);

/// Positive area, with no three vertices in line; fewer than 3 vertices if the points have none.
Ring convex_hull(std::vector<Vec2> points);

}  // namespace shatterbox
