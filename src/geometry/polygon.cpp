#include "geometry/polygon.hpp"

#include <algorithm>
#include <tuple>

namespace shatterbox {

double signed_area(std::span<const Vec2> ring) {
    double twice = 0;
    for_each_edge(ring, [&](Vec2 from, Vec2 to) { twice += cross(from - ring[0], to - ring[0]); });
    return twice / 2;
}

double perimeter(std::span<const Vec2> ring) {
    double total = 0;
    for_each_edge(ring, [&](Vec2 from, Vec2 to) { total += glm::distance(from, to); });
    return total;
}

Bounds bounds_of(std::span<const Vec2> points) {
    Bounds bounds;
    for (const Vec2 point : points) {
        bounds.include(point);
    }
    return bounds;
}

Ring convex_hull(std::vector<Vec2> points) {
    if (points.size() < 3) {
        return points;
    }
    std::ranges::sort(points,
                      [](Vec2 a, Vec2 b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
    Ring hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t start = hull.size();
        for (const Vec2 point : points) {
            while (hull.size() >= start + 2 &&
                   cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();  // It starts the other side.
        std::ranges::reverse(points);
    }
    return hull;
}

}  // namespace shatterbox
