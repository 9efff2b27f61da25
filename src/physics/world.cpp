#include "physics/world.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

void copy_body(Engine& engine, int index) {
    Slot& slot = engine.slots[index];
    b2Body& original = *slot.body;
    b2BodyDef definition;
    definition.type = original.GetType();
    definition.enabled = original.IsEnabled();
    definition.linearDamping = original.GetLinearDamping();
    definition.angularDamping = original.GetAngularDamping();
    slot.body = create_body(engine, index, definition, motion_of(original));
    for (b2Fixture* part = original.GetFixtureList(); part != nullptr; part = part->GetNext()) {
        add_part(*slot.body, polygon_of(*part), part->GetUserData().pointer,
                 {part->GetFriction(), part->GetRestitution()});
    }
    slot.set_mass(std::max(slot.mass.mass, original.GetMass()));
}

}  // namespace

World::World() : engine_(std::make_unique<Engine>()) {}

World::World(const World& other) : engine_(std::make_unique<Engine>()) {
    Engine& original = *other.engine_;
    Engine& engine = *engine_;
    // Box2D scales what a contact bore by the last step's length.
    engine.last_seconds = original.last_seconds;
    engine.world.Step(static_cast<float>(engine.last_seconds), 0, 0);
    engine.world.SetGravity(original.world.GetGravity());
    engine.slots = original.slots;
    engine.free_slots = original.free_slots;
    engine.last_generation = original.last_generation;
    engine.weldments = original.weldments;
    engine.newcomers = original.newcomers;
    engine.waiting = original.waiting;
    engine.steps = original.steps;
    engine.pairs_of_contacts = original.pairs_of_contacts;
    engine.has_new_rules = original.has_new_rules;
    engine.contacts.carry_over_from(original);
    for (int index = 0; index < std::ssize(engine.slots); ++index) {
        if (engine.slots[index].body != nullptr) {
            copy_body(engine, index);
        }
    }
    copy_ties(original, engine);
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
    const BodyId id = engine_->take_slot();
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
    double area = 0;
    for (const Ring& part : definition.parts) {
        area += std::abs(signed_area(part));
        add_part(*made.body, polygon_shape(part), part_name(id.slot, made.parts++),
                 definition.surface);
        for (const Vec2 vertex : part) {
            made.reach = std::max(made.reach, glm::length(vertex));
        }
    }
    const double mass = std::max(definition.mass, kTuning.least_mass);
    made.mass = mass_data(mass, mass * std::max(definition.inertia / definition.mass,
                                                kTuning.least_gyration * kTuning.least_gyration));
    made.is_round = area > kTuning.least_roundness * kPi * made.reach * made.reach;
    made.surface = definition.surface;
    made.drag = kind.linearDamping;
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
    Engine& engine = *engine_;
    const Slot& doomed = slot(id);
    if (doomed.pinned || !doomed.ties.empty()) {
        keep_removal_cheap(engine);
    }
    untie_from(engine, id.slot);
    if (doomed.host >= 0) {
        remove_member(engine, id.slot);
    } else {
        rouse_neighbours(engine, doomed);
        engine.world.DestroyBody(doomed.body);
    }
    engine.free_slot(id.slot);
}

void World::clear() {
    World fresh;
    fresh.engine_->last_generation = engine_->last_generation;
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

Slot& World::carrier(BodyId id) const {
    Slot& own = slot(id);
    return own.host < 0 ? own : engine_->slots[own.host];
}

void World::set_velocity(BodyId id, Vec2 velocity, double spin) {
    Slot& carried_by = carrier(id);
    rouse(*engine_, carried_by);
    if (Member* member = engine_->member_at(id.slot)) {
        const Motion now = engine_->motion_at(id.slot);
        member->within.velocity += velocity - now.velocity;
        member->within.spin += spin - now.spin;
    } else {
        carried_by.body->SetLinearVelocity(to_units(velocity));
        carried_by.body->SetAngularVelocity(static_cast<float>(spin));
    }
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
    std::vector<Pressure> pressures;
    for (b2ContactEdge* edge = carrier(id).body->GetContactList(); edge != nullptr;
         edge = edge->next) {
        if (b2Fixture& part = own_part(*edge); owner_of(part) == id.slot) {
            if (const std::optional<Pressure> found = pressure_at(*engine_, *edge->contact, part)) {
                pressures.push_back(*found);
            }
        }
    }
    return pressures;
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
    Surface& known = slot(id).surface;
    if (known.friction == surface.friction && known.bounce == surface.bounce) {
        return;
    }
    known = surface;
    b2Body& body = *carrier(id).body;
    for (b2Fixture* part = body.GetFixtureList(); part != nullptr; part = part->GetNext()) {
        if (owner_of(*part) == id.slot) {
            part->SetFriction(static_cast<float>(surface.friction));
            part->SetRestitution(static_cast<float>(surface.bounce));
        }
    }
    for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
        edge->contact->ResetFriction();
        edge->contact->ResetRestitution();
        edge->other->SetAwake(true);
    }
    rouse(*engine_, carrier(id));
    engine_->has_new_rules = true;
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
    for (Tie& tie : engine.ties) {
        tie.impulse = 0;
    }
    make_joints(engine);
    share_velocities(engine);
    admit_waiting(engine);
    pay_for_new_parts(engine);
    // Even with all asleep, a step of Box2D's would walk all its contacts.
    const bool moves = std::ranges::any_of(engine.slots, &Slot::is_moving);
    if (moves) {
        thaw_disturbed(engine);
        engine.find_new_contacts();
        pay_for_planning(engine);
        take_passes(engine, plan_passes(engine, seconds), seconds);
    }
    note_held_springs(engine, seconds);
    note_weld_loads(engine, seconds);
    if (moves) {
        ++engine.steps;
        find_stuck(engine);
        settle(engine, seconds);
        freeze_still_shards(engine);
    }
    for (Slot& each : engine.slots) {
        each.glide = length_squared(each.glide) > kTuning.glide_end * kTuning.glide_end
                         ? each.glide * kTuning.glide_kept
                         : Vec2(0);
    }
    reported_ = std::ssize(engine.contacts.impacts);
    engine.meter = {};
}

std::span<const Impact> World::impacts() const {
    return std::span(engine_->contacts.impacts).first(reported_);
}

Motion World::motion(BodyId id) const {
    const Vec2 glide = slot(id).glide + (slot(id).host < 0 ? Vec2(0) : carrier(id).glide);
    Motion motion = engine_->motion_at(id.slot);
    motion.position += glide;
    return motion;
}

bool World::awake(BodyId id) const {
    const Slot& each = carrier(id);
    return (each.is_loose() && each.body->IsAwake()) || each.glide != Vec2(0) ||
           slot(id).glide != Vec2(0);
}

std::vector<int> World::contacts_by_slot() const {
    std::vector<int> counts(engine_->slots.size());
    for (b2Contact* each = engine_->world.GetContactList(); each != nullptr;
         each = each->GetNext()) {
        ++counts[owner_of(*each->GetFixtureA())];
        ++counts[owner_of(*each->GetFixtureB())];
    }
    return counts;
}

Work World::work() const {
    return {engine_->world.GetProxyCount(), engine_->world.GetContactCount()};
}

}  // namespace shatterbox
