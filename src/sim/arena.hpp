#pragma once

#include "physics/body.hpp"
#include "scene/settings.hpp"

namespace shatterbox {

/// The floor and the two walls. There is no ceiling: what goes up comes down between the walls.
BodyDefinition walls_of(Vec2 arena, const Settings& settings);
/// For what floats, which would otherwise never come down.
BodyDefinition ceiling_of(Vec2 arena, const Settings& settings);
/// A convex part of the arena that is not a wall.
BodyDefinition fixture_of(Ring outline, const Settings& settings);
Surface wall_surface(const Settings& settings);

/// Whether something loose at `position` is beyond coming back.
bool has_left_arena(Vec2 position, Vec2 arena, double gravity);

}  // namespace shatterbox
