#pragma once

#include "geometry/vec.hpp"

namespace shatterbox {

/// How far a camera has moved from its usual place, about a point of the plane.
struct Orbit {
    double yaw = 0;    ///< Degrees to the right.
    double pitch = 0;  ///< Degrees up.
    double dolly = 1;  ///< Times its usual distance.
    Vec2 pivot{};

    [[nodiscard]] bool is_usual() const { return yaw == 0 && pitch == 0 && dolly == 1; }
    bool operator==(const Orbit&) const = default;
};

/// The part of the world that a rectangle of pixels shows.
struct View {
    Vec2 size{};  ///< Pixels.
    Vec2 centre{};
    double pixels_per_metre = 1;
    Orbit orbit{};  ///< A Lens applies it. The functions here take points as that sees them.

    bool operator==(const View&) const = default;

    /// All of the arena, centred, with enough around it to show the floor.
    static View of_arena(Vec2 arena, Vec2 size) {
        constexpr Vec2 kArenaShare{0.97, 0.9};
        const Vec2 scales = kArenaShare * size / arena;
        return {size, arena / 2.0, std::min(scales.x, scales.y)};
    }

    /// Lowered, if need be, to show the floor before the plane, where tumbling shards land.
    [[nodiscard]] View with_front_floor(Vec2 arena) const {
        constexpr double kFloorShare = 0.1;  // Of the arena's height.
        const double lowered = size.y / pixels_per_metre / 2 - kFloorShare * arena.y;
        return {size, {centre.x, std::min(centre.y, lowered)}, pixels_per_metre, orbit};
    }

    /// The same middle, with all that this shows fitted into a picture of another size.
    [[nodiscard]] View resized(Vec2 other) const {
        return {other, centre, pixels_per_metre * std::min(other.x / size.x, other.y / size.y),
                orbit};
    }

    [[nodiscard]] Bounds bounds() const {
        return {centre - size / (2 * pixels_per_metre), centre + size / (2 * pixels_per_metre)};
    }

    /// To pixels from the bottom left, as OpenGL counts.
    [[nodiscard]] Affine world_to_gl() const {
        return Affine::placing(centre, Vec2(pixels_per_metre), 0, size / 2.0);
    }

    /// To pixels from the top left, as the mouse counts.
    [[nodiscard]] Affine world_to_screen() const {
        return Affine::placing(centre, Vec2(pixels_per_metre, -pixels_per_metre), 0, size / 2.0);
    }
};

}  // namespace shatterbox
