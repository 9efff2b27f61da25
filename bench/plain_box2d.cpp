#include "plain_box2d.hpp"

#include <box2d/box2d.h>

#include "geometry/convex_parts.hpp"
#include "measure.hpp"
#include "physics/polygon_shape.hpp"
#include "sim/arena.hpp"
#include "sim/bodies.hpp"

namespace shatterbox {
namespace {

std::vector<double> steps_ms(std::vector<BodyDefinition> bodies, Vec2 arena, int steps) {
    b2World world(to_units({0, -Settings()[Setting::Gravity]}));
    world.SetContinuousPhysics(false);
    bodies.insert(bodies.begin(), walls_of(arena, {}));
    for (const BodyDefinition& each : bodies) {
        b2BodyDef definition;
        definition.type = each.pinned ? b2_staticBody : b2_dynamicBody;
        definition.position = to_units(each.motion.position);
        definition.angle = static_cast<float>(each.motion.angle);
        definition.linearVelocity = to_units(each.motion.velocity);
        definition.angularVelocity = static_cast<float>(each.motion.spin);
        b2Body* body = world.CreateBody(&definition);
        for (const Ring& part : each.parts) {
            const b2PolygonShape shape = polygon_shape(part);
            b2Fixture* fixture = body->CreateFixture(&shape, 1);
            fixture->SetFriction(static_cast<float>(each.surface.friction));
            fixture->SetRestitution(static_cast<float>(each.surface.bounce));
            fixture->SetRestitutionThreshold(static_cast<float>(kUnitsPerMetre));
        }
    }
    return times_ms(steps, [&] { world.Step(1.0F / kTicksPerSecond, 8, 3); });
}

}  // namespace

std::vector<double> plain_steps_ms(const Stage& stage, int steps) {
    std::vector<BodyDefinition> bodies;
    for (const Piece& piece : stage.pieces()) {
        BodyDefinition& body =
            bodies.emplace_back(body_of(piece, stage.object_of(piece), stage.settings()));
        std::vector<Vec2> corners;
        for (const Ring& part : body.parts) {
            corners.insert(corners.end(), part.begin(), part.end());
        }
        body.parts = {without_least_corners(convex_hull(std::move(corners)))};
    }
    return steps_ms(std::move(bodies), stage.arena(), steps);
}

std::vector<double> plain_pentagon_steps_ms(int count) {
    constexpr int kColumns = 48;
    BodyDefinition body{.motion = {}, .surface = {0.6, 0}, .parts = {Ring()}};
    for (int i = 0; i < 5; ++i) {
        body.parts[0].push_back(direction(2 * kPi * i / 5) * 0.15);
    }
    std::vector<BodyDefinition> bodies;
    for (int i = 0; i < count; ++i) {
        body.motion = {Vec2(0.3, 0.5) + 0.325 * Vec2(i % kColumns, i / kColumns), 1.0 * i};
        bodies.push_back(body);
    }
    return steps_ms(std::move(bodies), Scene().arena, kBusyTicks);
}

}  // namespace shatterbox
