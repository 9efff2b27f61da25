#include "physics/world.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

constexpr int kVelocityIterations = 8;
constexpr int kPositionIterations = 3;
/// Metres a second: a slower impact does not bounce, so that things come to rest.
constexpr double kBounceThreshold = 1;
/// Kilograms and metres: below these, the solver's float products overflow.
constexpr double kMinMass = 1e-6;
constexpr double kMinRadiusOfGyration = 1e-3;

constexpr double kGlideKept = 0.8;   ///< Each step.
constexpr double kGlideEnd = 0.002;  ///< Metres.

b2Body* create_body(Engine& engine, int index, b2BodyDef definition, const Motion& motion) {
    definition.userData.pointer = static_cast<std::uintptr_t>(index);
    definition.position = to_units(motion.position);
    definition.angle = static_cast<float>(motion.angle);
    if (definition.type == b2_dynamicBody) {
        definition.linearVelocity = to_units(motion.velocity);
        definition.angularVelocity = static_cast<float>(motion.spin);
    }
    return engine.world.CreateBody(&definition);
}

/// It has no density: the mass comes from the pixels, not from the collider.
void add_part(b2Body& body, const b2PolygonShape& shape, std::uintptr_t number, Surface surface) {
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.userData.pointer = number;
    fixture.friction = static_cast<float>(surface.friction);
    fixture.restitution = static_cast<float>(surface.bounce);
    fixture.restitutionThreshold = static_cast<float>(kBounceThreshold * kUnitsPerMetre);
    body.CreateFixture(&fixture);
}

void copy_body(Engine& engine, int index) {
    Slot& slot = engine.slots[index];
    b2Body& original = *slot.body;
    b2BodyDef definition;
    definition.type = original.GetType();
    definition.enabled = original.IsEnabled();
    definition.linearDamping = original.GetLinearDamping();
    slot.body = create_body(engine, index, definition, motion_of(original));
    for (b2Fixture* part = original.GetFixtureList(); part != nullptr; part = part->GetNext()) {
        add_part(*slot.body, polygon_of(*part), part->GetUserData().pointer,
                 {part->GetFriction(), part->GetRestitution()});
    }
    slot.set_mass(std::max(slot.mass.mass, original.GetMass()));
}

/// To remove a part, Box2D goes through all that are waiting to be paired, which pinned and untied
/// ones do until something moves. In a long run of removals we therefore have it pair them early.
void keep_removal_cheap(Engine& engine) {
    constexpr int kRemovalsBetweenPairings = 128;
    if (++engine.costly_removals % kRemovalsBetweenPairings == 0) {
        // A step would pair them too, but would also report and solve their contacts.
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast)
        const_cast<b2ContactManager&>(engine.world.GetContactManager()).FindNewContacts();
    }
}

}  // namespace

World::World() : engine_(std::make_unique<Engine>()) {}

World::World(const World& other)
    : engine_(std::make_unique<Engine>()),
      free_slots_(other.free_slots_),
      last_generation_(other.last_generation_),
      last_seconds_(other.last_seconds_) {
    Engine& original = *other.engine_;
    Engine& engine = *engine_;
    // Box2D scales what a contact bore by the last step's length.
    engine.world.Step(static_cast<float>(last_seconds_), 0, 0);
    engine.world.SetGravity(original.world.GetGravity());
    engine.slots = original.slots;
    engine.newcomers = original.newcomers;
    engine.waiting = original.waiting;
    engine.steps = original.steps;
    engine.pairs_of_contacts = original.pairs_of_contacts;
    engine.has_new_rules = original.has_new_rules;
    engine.contacts.carry_over_from(original.contacts);
    for (int index = 0; index < std::ssize(engine.slots); ++index) {
        if (engine.slots[index].body != nullptr) {
            copy_body(engine, index);
        }
    }
    copy_ties(original, engine);
    for (b2Contact* each = original.world.GetContactList(); each != nullptr;
         each = each->GetNext()) {
        engine.contacts.carry_over(*each);
    }
    // Sleepers must know what they touch, or they would not wake each other.
    engine.world.Step(0, 0, 0);
    for (std::size_t index = 0; index < engine.slots.size(); ++index) {
        if (engine.slots[index].is_loose()) {
            engine.slots[index].body->SetAwake(original.slots[index].body->IsAwake());
        }
    }
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

BodyId World::create(const BodyDefinition& definition) {
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<int>(engine_->slots.size()));
        engine_->slots.emplace_back();
    }
    const BodyId id{free_slots_.back(), ++last_generation_};
    free_slots_.pop_back();

    b2BodyDef kind;
    kind.type = definition.pinned ? b2_staticBody : b2_dynamicBody;
    kind.linearDamping = static_cast<float>(definition.drag);
    kind.enabled = definition.pinned || definition.is_shard;
    if (!kind.enabled) {
        engine_->newcomers.push_back(id);
    }
    Slot& made = engine_->slots[id.slot] = {create_body(*engine_, id.slot, kind, definition.motion),
                                            id.generation, definition.pinned, definition.is_shard,
                                            definition.pane};
    for (const Ring& part : definition.parts) {
        add_part(*made.body, polygon_shape(part), made.parts++, definition.surface);
        for (const Vec2 vertex : part) {
            made.reach = std::max(made.reach, glm::length(vertex));
        }
    }
    const double mass = std::max(definition.mass, kMinMass);
    const double gyration_squared =
        std::max(definition.inertia / definition.mass, kMinRadiusOfGyration * kMinRadiusOfGyration);
    made.mass = {static_cast<float>(mass), b2Vec2(0, 0),
                 static_cast<float>(mass * gyration_squared * kUnitsPerMetre * kUnitsPerMetre)};
    made.weight = static_cast<float>(definition.weight);
    made.is_ceiling = definition.is_ceiling;
    made.set_mass(made.mass.mass);
    made.max_travel = definition.max_travel;
    if (made.pinned) {
        rouse_neighbours(*engine_, made);
    }
    return id;
}

void World::put(BodyId& id, const BodyDefinition& definition) {
    if (has(id)) {
        destroy(id);
    }
    id = create(definition);
}

void World::destroy(BodyId id) {
    if (slot(id).pinned || slot(id).joints > 0) {
        keep_removal_cheap(*engine_);
    }
    rouse_neighbours(*engine_, slot(id));
    untie_from(*engine_, id);
    engine_->world.DestroyBody(slot(id).body);
    slot(id) = {};
    free_slots_.push_back(id.slot);
}

void World::clear() {
    World fresh;
    fresh.last_generation_ = last_generation_;
    *this = std::move(fresh);
}

bool World::has(BodyId id) const {
    return id && id.slot < std::ssize(engine_->slots) &&
           engine_->slots[id.slot].generation == id.generation;
}

Slot& World::slot(BodyId id) const {
    if (!has(id)) {
        throw std::logic_error("a body that is gone was used");
    }
    return engine_->slots[id.slot];
}

void World::set_velocity(BodyId id, Vec2 velocity, double spin) {
    rouse(*engine_, slot(id));
    slot(id).body->SetLinearVelocity(to_units(velocity));
    slot(id).body->SetAngularVelocity(static_cast<float>(spin));
}

void World::set_joints(std::span<const std::optional<JointDefinition>> joints) {
    tie_joints(*engine_, joints);
}

double World::impulse_on(std::size_t joint) const {
    return engine_->ties.at(joint).impulse;
}

Pull World::pull_of(std::size_t joint) const {
    return joint < engine_->ties.size() ? engine_->ties[joint].pull : Pull();
}

std::vector<Pressure> World::pressures_on(BodyId id) const {
    return pressures_of(slot(id), engine_->slots);
}

void World::set_gravity(double gravity) {
    if (engine_->world.GetGravity() == to_units({0, -gravity})) {
        return;
    }
    engine_->world.SetGravity(to_units({0, -gravity}));
    engine_->has_new_rules = engine_->steps > 0;
    for (Slot& each : engine_->slots) {
        if (each.body != nullptr) {
            rouse(*engine_, each);
        }
    }
}

void World::set_surface(BodyId id, Surface surface) {
    const auto friction = static_cast<float>(surface.friction);
    const auto bounce = static_cast<float>(surface.bounce);
    b2Body& body = *slot(id).body;
    b2Fixture* fixture = body.GetFixtureList();
    if (fixture->GetFriction() == friction && fixture->GetRestitution() == bounce) {
        return;
    }
    for (; fixture != nullptr; fixture = fixture->GetNext()) {
        fixture->SetFriction(friction);
        fixture->SetRestitution(bounce);
    }
    for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
        edge->contact->ResetFriction();
        edge->contact->ResetRestitution();
        edge->other->SetAwake(true);
    }
    rouse(*engine_, slot(id));
    engine_->has_new_rules = true;
}

void World::substep(double seconds) {
    Engine& engine = *engine_;
    thaw_disturbed(engine);
    for (Slot& each : engine.slots) {
        if (each.is_loose()) {
            each.was_moving = each.is_moving();
            each.before = motion_of(*each.body);
            each.place_before = each.body->GetTransform();
            each.step_seconds = each.was_moving ? seconds : each.step_seconds;
        }
    }
    pay_for_substep(engine);
    engine.contacts.touches.clear();
    engine.world.Step(static_cast<float>(seconds), kVelocityIterations, kPositionIterations);
    last_seconds_ = seconds;
    engine.contacts.forget_carried();
    note_pulls(engine, seconds);
    guard_barriers(engine);
    guard_energy(engine, seconds);
    guard_loads(engine);
}

double World::take_unpaid_work() {
    return std::exchange(engine_->unpaid_work, 0);
}

void World::step(double seconds, WorkMeter meter) {
    Engine& engine = *engine_;
    engine.meter = meter;
    // Any that a copy found on making its contacts belong to this step.
    engine.contacts.impacts.erase(engine.contacts.impacts.begin(),
                                  engine.contacts.impacts.begin() + reported_);
    engine.costly_removals = 0;
    admit_waiting(engine);
    pay_for_new_parts(engine);
    const int count = substeps_for(engine, seconds);
    for (int i = 0; i < count; ++i) {
        substep(seconds / count);
    }
    if (count > 0) {
        ++engine.steps;
        find_stuck(engine);
        settle(engine, seconds);
    }
    for (Slot& each : engine.slots) {
        each.glide =
            length_squared(each.glide) > kGlideEnd * kGlideEnd ? each.glide * kGlideKept : Vec2(0);
    }
    reported_ = std::ssize(engine.contacts.impacts);
    engine.meter = {};
}

std::span<const Impact> World::impacts() const {
    return std::span(engine_->contacts.impacts).first(reported_);
}

Motion World::motion(BodyId id) const {
    Motion motion = motion_of(*slot(id).body);
    motion.position += slot(id).glide;
    return motion;
}

bool World::awake(BodyId id) const {
    const Slot& each = slot(id);
    return (each.is_loose() && each.body->IsAwake()) || each.glide != Vec2(0);
}

std::vector<int> World::contacts_by_slot() const {
    std::vector<int> counts(engine_->slots.size());
    for (b2Contact* each = engine_->world.GetContactList(); each != nullptr;
         each = each->GetNext()) {
        ++counts[index_of(*each->GetFixtureA())];
        ++counts[index_of(*each->GetFixtureB())];
    }
    return counts;
}

Work World::work() const {
    return {engine_->world.GetProxyCount(), engine_->world.GetContactCount()};
}

}  // namespace shatterbox
