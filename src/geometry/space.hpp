#pragma once

#include <glm/vec3.hpp>

#include "geometry/projective.hpp"

namespace shatterbox {

/// Metres. The game is played in the plane z = 0, and z points toward the viewer.
using Vec3 = glm::dvec3;

/// The unit vector along `v`, or zero if `v` has no direction.
inline Vec3 unit_or_zero_in_space(Vec3 v) {
    const double length = glm::length(v);
    return length > 1e-12 ? v / length : Vec3(0);
}

/// Maps the pixels of an image into space.
struct Sheet {
    Vec3 x_axis{1, 0, 0};
    Vec3 y_axis{0, 1, 0};
    Vec3 origin{};

    static Sheet in_plane(const Affine& map) {
        return {{map.x_axis, 0}, {map.y_axis, 0}, {map.origin, 0}};
    }

    Vec3 operator()(Vec2 p) const { return origin + p.x * x_axis + p.y * y_axis; }
};

/// The depth of an arena, and the eye that sees it. The eye belongs to the arena and not to the
/// view, so panning moves nothing against anything else, and a click is a point of the plane.
struct Space {
    Vec3 eye{};
    double depth = 0;  ///< From the plane to the back wall.

    static Space of_arena(Vec2 arena) {
        constexpr double kWidestShape = 1.6;
        constexpr double kLookingDown = 0.39;  // How much of its depth a shard on the floor shows.
        constexpr double kDepthShare = 0.3;
        const double distance = std::max(arena.x, kWidestShape * arena.y);
        return {{arena.x / 2, kLookingDown * distance, distance},
                kDepthShare * std::min(arena.x, arena.y)};
    }

    /// Where in the plane a point in front of the eye appears.
    [[nodiscard]] Vec2 see(Vec3 point) const { return sheared(point) / (1 - point.z / eye.z); }

    [[nodiscard]] Projective see(const Sheet& sheet) const {
        return {{sheared(sheet.x_axis), sheared(sheet.y_axis), sheared(sheet.origin)},
                -Vec2(sheet.x_axis.z, sheet.y_axis.z) / eye.z,
                1 - sheet.origin.z / eye.z};
    }

    [[nodiscard]] Vec2 sheared(Vec3 v) const { return Vec2(v) - Vec2(eye) * (v.z / eye.z); }
};

}  // namespace shatterbox
