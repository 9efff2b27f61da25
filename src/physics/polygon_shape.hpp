#pragma once

#include <box2d/b2_polygon_shape.h>

#include "geometry/polygon.hpp"

namespace shatterbox {

/// Box2D units to the metre. Its margins are fixed, and at 1 they are as large as a small shard.
constexpr double kUnitsPerMetre = 4;

inline b2Vec2 to_units(Vec2 metres) {
    return {static_cast<float>(metres.x * kUnitsPerMetre),
            static_cast<float>(metres.y * kUnitsPerMetre)};
}

inline Vec2 to_metres(b2Vec2 units) {
    return Vec2(units.x, units.y) / kUnitsPerMetre;
}

/// A shape for any convex part of up to 8 vertices. A part too small or thin for the solver is
/// thickened by about a millimetre.
b2PolygonShape polygon_shape(const Ring& part);

}  // namespace shatterbox
