#include "physics/world.hpp"

#include <box2d/box2d.h>

#include <algorithm>

#include "physics/polygon_shape.hpp"

namespace shatterbox {
namespace {

constexpr int kVelocityIterations = 8;
constexpr int kPositionIterations = 3;
/// Metres a second: a slower impact does not bounce, so that things come to rest.
constexpr double kBounceThreshold = 1;
/// Kilograms and metres: below these, the solver's float products overflow.
constexpr double kMinMass = 1e-6;
constexpr double kMinRadiusOfGyration = 1e-3;
/// Box2D slows down whatever would move further in one step, so a fast world takes several.
constexpr double kMaxMetresPerStep = 0.9 * double{b2_maxTranslation} / kUnitsPerMetre;
constexpr int kMaxSubsteps = 8;

}  // namespace

World::World() : world_(std::make_unique<b2World>(b2Vec2(0, 0))) {
    // Continuous collision triples the cost of a pile. Thick walls do its job.
    world_->SetContinuousPhysics(false);
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

BodyId World::create(const BodyDefinition& definition) {
    b2BodyDef body_definition;
    body_definition.type = definition.pinned ? b2_staticBody : b2_dynamicBody;
    body_definition.position = to_units(definition.motion.position);
    body_definition.angle = static_cast<float>(definition.motion.angle);
    b2Body* created = world_->CreateBody(&body_definition);

    // Fixtures have no density: the mass comes from the pixels, not from the collider.
    b2FixtureDef fixture;
    fixture.friction = static_cast<float>(definition.surface.friction);
    fixture.restitution = static_cast<float>(definition.surface.bounce);
    fixture.restitutionThreshold = static_cast<float>(kBounceThreshold * kUnitsPerMetre);
    for (const Ring& part : definition.parts) {
        const b2PolygonShape shape = polygon_shape(part);
        fixture.shape = &shape;
        created->CreateFixture(&fixture);
    }
    const double mass = std::max(definition.mass, kMinMass);
    const double gyration_squared =
        std::max(definition.inertia / definition.mass, kMinRadiusOfGyration * kMinRadiusOfGyration);
    const b2MassData mass_data{
        static_cast<float>(mass), b2Vec2(0, 0),
        static_cast<float>(mass * gyration_squared * kUnitsPerMetre * kUnitsPerMetre)};
    created->SetMassData(&mass_data);
    created->SetLinearVelocity(to_units(definition.motion.velocity));
    created->SetAngularVelocity(static_cast<float>(definition.motion.spin));

    if (free_ids_.empty()) {
        bodies_.push_back(created);
        return static_cast<BodyId>(bodies_.size() - 1);
    }
    const BodyId id = free_ids_.back();
    free_ids_.pop_back();
    bodies_[static_cast<int>(id)] = created;
    return id;
}

void World::destroy(BodyId id) {
    world_->DestroyBody(&body(id));
    bodies_[static_cast<int>(id)] = nullptr;
    free_ids_.push_back(id);
}

void World::set_gravity(double gravity) {
    if (world_->GetGravity() == to_units({0, -gravity})) {
        return;
    }
    world_->SetGravity(to_units({0, -gravity}));
    for (b2Body* each = world_->GetBodyList(); each != nullptr; each = each->GetNext()) {
        each->SetAwake(true);
    }
}

void World::set_surface(BodyId id, Surface surface) {
    const auto friction = static_cast<float>(surface.friction);
    const auto bounce = static_cast<float>(surface.bounce);
    b2Fixture* fixture = body(id).GetFixtureList();
    if (fixture->GetFriction() == friction && fixture->GetRestitution() == bounce) {
        return;
    }
    for (; fixture != nullptr; fixture = fixture->GetNext()) {
        fixture->SetFriction(friction);
        fixture->SetRestitution(bounce);
    }
    for (b2ContactEdge* edge = body(id).GetContactList(); edge != nullptr; edge = edge->next) {
        edge->contact->ResetFriction();
        edge->contact->ResetRestitution();
        edge->other->SetAwake(true);
    }
    body(id).SetAwake(true);
}

void World::step(double seconds) {
    float fastest_squared = 0;
    for (const b2Body* each : bodies_) {
        if (each != nullptr) {
            fastest_squared = std::max(fastest_squared, each->GetLinearVelocity().LengthSquared());
        }
    }
    const double metres = std::sqrt(double{fastest_squared}) / kUnitsPerMetre * seconds;
    const int substeps = std::min(kMaxSubsteps, 1 + static_cast<int>(metres / kMaxMetresPerStep));
    for (int i = 0; i < substeps; ++i) {
        world_->Step(static_cast<float>(seconds / substeps), kVelocityIterations,
                     kPositionIterations);
    }
}

Motion World::motion(BodyId id) const {
    const b2Body& moving = body(id);
    return {to_metres(moving.GetPosition()), moving.GetAngle(),
            to_metres(moving.GetLinearVelocity()), moving.GetAngularVelocity()};
}

bool World::awake(BodyId id) const {
    return body(id).GetType() == b2_dynamicBody && body(id).IsAwake();
}

}  // namespace shatterbox
