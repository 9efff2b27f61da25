#pragma once

#include <vector>

#include "geometry/polygon.hpp"

namespace shatterbox {

/// Of a centre of mass, in metres, radians and seconds.
struct Motion {
    Vec2 position{};
    double angle = 0;
    Vec2 velocity{};
    double spin = 0;

    [[nodiscard]] Vec2 velocity_at(Vec2 point) const {
        return velocity + perpendicular(point - position) * spin;
    }
};

struct Surface {
    double friction = 0;
    double bounce = 0;
};

struct BodyDefinition {
    Motion motion;
    double mass = 1;
    double inertia = 1;
    bool pinned = false;
    Surface surface;
    std::vector<Ring> parts;  ///< Convex, in metres from the centre of mass, in either winding.
};

enum class BodyId : int { None = -1 };  // NOLINT(performance-enum-size): any index is an id.

}  // namespace shatterbox
