#include "sim/arena.hpp"

namespace shatterbox {
namespace {

/// Metres. Far more than anything moves in a step, since collision is not continuous.
constexpr double kWallThickness = 20;
/// Metres above the arena.
constexpr double kWallHeight = 200;

}  // namespace

// Box2D takes the greater bounce of two surfaces, so the walls leave it to the piece.
Surface wall_surface(const Settings& settings) {
    return {.friction = settings[Setting::Friction], .bounce = 0};
}

BodyDefinition walls_of(Vec2 arena, const Settings& settings) {
    const double top = arena.y + kWallHeight;
    BodyDefinition walls;
    walls.pinned = true;
    walls.surface = wall_surface(settings);
    walls.parts = {box_ring(Vec2(-kWallThickness), {arena.x + kWallThickness, 0}),
                   box_ring(Vec2(-kWallThickness), {0, top}),
                   box_ring({arena.x, -kWallThickness}, {arena.x + kWallThickness, top})};
    return walls;
}

BodyDefinition fixture_of(Ring outline, const Settings& settings) {
    BodyDefinition fixture;
    fixture.pinned = true;
    fixture.surface = wall_surface(settings);
    fixture.motion.position = bounds_of(outline).centre();
    for (Vec2& vertex : outline) {
        vertex -= fixture.motion.position;
    }
    fixture.parts = {std::move(outline)};
    return fixture;
}

BodyDefinition ceiling_of(Vec2 arena, const Settings& settings) {
    BodyDefinition ceiling =
        fixture_of(box_ring({-kWallThickness, arena.y}, arena + kWallThickness), settings);
    ceiling.is_ceiling = true;
    return ceiling;
}

bool has_left_arena(Vec2 position, Vec2 arena, double gravity) {
    return (gravity <= 0 && position.y > arena.y + kWallHeight) ||
           position.y < -kWallThickness / 2 ||
           std::abs(position.x - arena.x / 2) > (arena.x + kWallThickness) / 2;
}

}  // namespace shatterbox
