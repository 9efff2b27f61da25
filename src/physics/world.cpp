#include "physics/world.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "geometry/disjoint_sets.hpp"
#include "physics/contacts.hpp"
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
constexpr int kMaxSubsteps = 24;

// A pile is calm if, between two checks, nearly all of it moved less than the first distance and
// none of it more than the second. Distances are in metres.
constexpr int kStepsBetweenCalmChecks = 30;
constexpr double kCalmDistance = 0.012;
constexpr double kSettlingDistance = 0.08;
constexpr double kRestlessShare = 0.03;
constexpr int kSmallestPile = 8;

}  // namespace

World::World()
    : contacts_(std::make_unique<Contacts>()), world_(std::make_unique<b2World>(b2Vec2(0, 0))) {
    // Continuous collision triples the cost of a pile. Thick walls do its job.
    world_->SetContinuousPhysics(false);
    world_->SetContactListener(contacts_.get());
    world_->SetContactFilter(contacts_.get());
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

BodyId World::create(const BodyDefinition& definition) {
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<int>(slots_.size()));
        slots_.emplace_back();
    }
    const BodyId id{free_slots_.back(), ++last_generation_};
    free_slots_.pop_back();

    b2BodyDef body_definition;
    body_definition.userData.pointer = static_cast<std::uintptr_t>(id.slot);
    body_definition.type = definition.pinned ? b2_staticBody : b2_dynamicBody;
    body_definition.position = to_units(definition.motion.position);
    body_definition.angle = static_cast<float>(definition.motion.angle);
    b2Body* created = world_->CreateBody(&body_definition);

    // Fixtures have no density: the mass comes from the pixels, not from the collider.
    b2FixtureDef fixture;
    fixture.userData.pointer = definition.pane;
    fixture.friction = static_cast<float>(definition.surface.friction);
    fixture.restitution = static_cast<float>(definition.surface.bounce);
    fixture.restitutionThreshold = static_cast<float>(kBounceThreshold * kUnitsPerMetre);
    double reach = 0;
    for (const Ring& part : definition.parts) {
        const b2PolygonShape shape = polygon_shape(part);
        fixture.shape = &shape;
        created->CreateFixture(&fixture);
        for (const Vec2 vertex : part) {
            reach = std::max(reach, glm::length(vertex));
        }
    }
    const double mass = std::max(definition.mass, kMinMass);
    const double gyration_squared =
        std::max(definition.inertia / definition.mass, kMinRadiusOfGyration * kMinRadiusOfGyration);
    const b2MassData mass_data{
        static_cast<float>(mass), b2Vec2(0, 0),
        static_cast<float>(mass * gyration_squared * kUnitsPerMetre * kUnitsPerMetre)};
    created->SetMassData(&mass_data);
    slots_[id.slot] = {created,
                       id.generation,
                       definition.max_travel > 0
                           ? std::min(definition.max_travel, kMaxMetresPerStep)
                           : kMaxMetresPerStep,
                       reach,
                       {Vec2(1e9)}};
    set_velocity(id, definition.motion.velocity, definition.motion.spin);
    created->SetAwake(definition.awake);
    return id;
}

void World::put(BodyId& id, const BodyDefinition& definition) {
    if (has(id)) {
        destroy(id);
    }
    id = create(definition);
}

void World::destroy(BodyId id) {
    world_->DestroyBody(&body(id));
    slots_[id.slot] = {};
    free_slots_.push_back(id.slot);
}

void World::clear() {
    World fresh;
    fresh.last_generation_ = last_generation_;
    *this = std::move(fresh);
}

bool World::has(BodyId id) const {
    return id && id.slot < std::ssize(slots_) && slots_[id.slot].generation == id.generation;
}

b2Body& World::body(BodyId id) const {
    if (!has(id)) {
        throw std::logic_error("a body that is gone was used");
    }
    return *slots_[id.slot].body;
}

void World::set_velocity(BodyId id, Vec2 velocity, double spin) {
    body(id).SetLinearVelocity(to_units(velocity));
    body(id).SetAngularVelocity(static_cast<float>(spin));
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
    contacts_->impacts.clear();
    double most_squared = -1;  // Travel in a second, in each body's own allowance.
    for (const Slot& slot : slots_) {
        if (slot.body != nullptr && slot.body->IsAwake()) {
            most_squared =
                std::max(most_squared, length_squared(to_metres(slot.body->GetLinearVelocity())) /
                                           (slot.max_travel * slot.max_travel));
        }
    }
    if (most_squared < 0) {
        return;  // Even asleep, Box2D would walk all its contacts.
    }
    const int substeps =
        1 + static_cast<int>(std::min(kMaxSubsteps - 1.0, std::sqrt(most_squared) * seconds));
    for (int i = 0; i < substeps; ++i) {
        world_->Step(static_cast<float>(seconds / substeps), kVelocityIterations,
                     kPositionIterations);
    }
    for (Impact& impact : contacts_->impacts) {
        for (BodyId& id : impact.bodies) {
            id.generation = slots_[id.slot].generation;
        }
    }
    if (++steps_ % kStepsBetweenCalmChecks == 0) {
        put_calm_piles_to_sleep();
    }
}

// Box2D waits for every body of a pile to be all but motionless at once, which a deep pile never
// is.
void World::put_calm_piles_to_sleep() {
    struct Pile {
        int bodies = 0;
        int restless = 0;
        bool moving = false;
        bool supported = false;
    };
    const auto index_of = [](b2Fixture* fixture) {
        return static_cast<int>(fixture->GetBody()->GetUserData().pointer);
    };
    DisjointSets sets(slots_.size());
    std::vector<int> supported;
    for (b2Contact* contact = world_->GetContactList(); contact != nullptr;
         contact = contact->GetNext()) {
        if (contact->IsTouching()) {
            const int a = index_of(contact->GetFixtureA());
            const int b = index_of(contact->GetFixtureB());
            if (slots_[a].body->GetType() == slots_[b].body->GetType()) {
                sets.join(a, b);
            } else {
                supported.push_back(slots_[a].body->GetType() == b2_dynamicBody ? a : b);
            }
        }
    }
    std::vector<Pile> piles(slots_.size());
    for (const int index : supported) {
        piles[sets.root(index)].supported = true;
    }
    for (int index = 0; index < std::ssize(slots_); ++index) {
        if (Slot& slot = slots_[index]; slot.body != nullptr && slot.body->IsAwake()) {
            const Motion now = motion_of(*slot.body);
            const Motion then = std::exchange(slot.checked, now);
            const double moved = glm::distance(now.position, then.position) +
                                 std::abs(now.angle - then.angle) * slot.reach;
            Pile& pile = piles[sets.root(index)];
            ++pile.bodies;
            pile.restless += moved > kCalmDistance ? 1 : 0;
            pile.moving = pile.moving || moved > kSettlingDistance;
        }
    }
    for (int index = 0; index < std::ssize(slots_); ++index) {
        const Pile& pile = piles[sets.root(index)];
        if (slots_[index].body != nullptr && pile.supported && !pile.moving &&
            pile.bodies >= kSmallestPile && pile.restless <= kRestlessShare * pile.bodies) {
            slots_[index].body->SetAwake(false);
        }
    }
}

std::span<const Impact> World::impacts() const {
    return contacts_->impacts;
}

Motion World::motion(BodyId id) const {
    return motion_of(body(id));
}

bool World::awake(BodyId id) const {
    return body(id).GetType() == b2_dynamicBody && body(id).IsAwake();
}

}  // namespace shatterbox
