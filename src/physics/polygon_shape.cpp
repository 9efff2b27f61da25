#include "physics/polygon_shape.hpp"

#include <algorithm>

#include "geometry/convex_parts.hpp"

namespace shatterbox {
namespace {

static_assert(kMaxPartVertices <= b2_maxPolygonVertices);

/// Metres: the overlap that the solver leaves alone, and so the finest detail that it can see.
constexpr double kSlop = double{b2_linearSlop} / kUnitsPerMetre;

Ring welded(const Ring& part) {
    Ring kept;
    for (const Vec2 vertex : part) {
        if (std::ranges::none_of(
                kept, [&](Vec2 other) { return glm::distance(other, vertex) < kSlop; })) {
            kept.push_back(vertex);
        }
    }
    return convex_hull(kept);
}

/// A strip along the part's longest chord.
Ring thickened(const Ring& part) {
    Vec2 from = part[0];
    Vec2 to = part[0];
    for (const Vec2 a : part) {
        for (const Vec2 b : part) {
            if (length_squared(b - a) > length_squared(to - from)) {
                from = a;
                to = b;
            }
        }
    }
    const Vec2 along =
        (glm::distance(from, to) > kSlop ? glm::normalize(to - from) : Vec2(1, 0)) * kSlop;
    const Vec2 across = perpendicular(along);
    return {from - along - across, to + along - across, to + along + across, from - along + across};
}

}  // namespace

// Not b2PolygonShape::Set: it works in floats, and aborts on a part that is thin or off-centre.
b2PolygonShape polygon_shape(const Ring& part) {
    Ring ring = welded(part);
    if (ring.size() < 3 || signed_area(ring) < perimeter(ring) * kSlop / 8) {
        ring = thickened(part);
    }
    b2PolygonShape shape;
    Vec2 sum(0);
    for_each_edge(ring, [&](Vec2 from, Vec2 to) {
        const Vec2 outward = -perpendicular(glm::normalize(to - from));
        shape.m_vertices[shape.m_count] = to_units(from);
        shape.m_normals[shape.m_count].Set(static_cast<float>(outward.x),
                                           static_cast<float>(outward.y));
        ++shape.m_count;
        sum += from;
    });
    shape.m_centroid = to_units(sum / static_cast<double>(ring.size()));
    // Two skins then make one slop, so shards that are born touching do not push each other apart.
    shape.m_radius = b2_linearSlop / 2;
    return shape;
}

}  // namespace shatterbox
