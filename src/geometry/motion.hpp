#pragma once

#include "geometry/vec.hpp"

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

}  // namespace shatterbox
