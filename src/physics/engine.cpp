#include "physics/engine.hpp"

namespace shatterbox {

Engine::Engine() {
    world.SetContinuousPhysics(false);  // guard_barriers does its job.
    world.SetAllowSleeping(false);      // Parking would reset its clocks, so settle does that job.
    world.SetContactListener(&contacts);
    world.SetContactFilter(&contacts);
    world.Step(static_cast<float>(last_seconds), 0, 0);
}

BodyId Engine::take_slot() {
    if (free_slots.empty()) {
        free_slots.push_back(static_cast<int>(slots.size()));
        slots.emplace_back();
    }
    const BodyId id{free_slots.back(), ++last_generation};
    free_slots.pop_back();
    slots[id.slot].generation = id.generation;
    return id;
}

void Engine::free_slot(int index) {
    slots[index] = {};
    free_slots.push_back(index);
}

Member* Engine::member_at(int index) {
    const Slot& slot = slots[index];
    return slot.host < 0 ? nullptr : &weldments.at(slot.host).members[slot.member];
}

const Member* Engine::member_at(int index) const {
    const Slot& slot = slots[index];
    return slot.host < 0 ? nullptr : &weldments.at(slot.host).members[slot.member];
}

Motion Engine::motion_at(int index) const {
    const Motion carrier = motion_of(*slots[carrier_of(index)].body);
    const Member* member = member_at(index);
    if (member == nullptr) {
        return carrier;
    }
    const Motion& within = member->within;
    const Vec2 position = carrier.position + turned_by(within.position, carrier.angle);
    return {position, carrier.angle + within.angle, carrier.velocity_at(position) + within.velocity,
            carrier.spin + within.spin};
}

Vec2 Engine::anchor_of(const Tie& tie, int end) const {
    const BodyId body = tie.definition.bodies[end];
    const Motion motion = body ? motion_at(body.slot) : Motion();
    return motion.position + turned_by(tie.definition.anchors[end], motion.angle);
}

bool Engine::is_solved(const Tie& tie) const {
    bool is_moving = false;
    for_each_loose_end(tie, [&](int index) { is_moving = is_moving || slots[index].is_moving(); });
    return is_moving;
}

void Engine::find_new_contacts() {
    // A step would find them too, but would also report and solve them.
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast)
    const_cast<b2ContactManager&>(world.GetContactManager()).FindNewContacts();
}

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

void add_part(b2Body& body, const b2PolygonShape& shape, std::uintptr_t name, Surface surface) {
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.userData.pointer = name;
    fixture.friction = static_cast<float>(surface.friction);
    fixture.restitution = static_cast<float>(surface.bounce);
    fixture.restitutionThreshold = static_cast<float>(kTuning.bounce_threshold * kUnitsPerMetre);
    body.CreateFixture(&fixture);
}

void keep_removal_cheap(Engine& engine) {
    constexpr int kRemovalsBetweenPairings = 128;
    if (++engine.costly_removals % kRemovalsBetweenPairings == 0) {
        engine.find_new_contacts();
    }
}

DisjointSets touching_sets(const Engine& engine) {
    DisjointSets sets(engine.slots.size());
    for (const Touch& touch : engine.contacts.touches) {
        if (const auto [a, b] = touch.slots;
            engine.slots[a].is_loose() && engine.slots[b].is_loose()) {
            sets.join(a, b);
        }
    }
    return sets;
}

std::vector<int> touch_counts(const Engine& engine) {
    std::vector<int> counts(engine.slots.size());
    for (const Touch& touch : engine.contacts.touches) {
        ++counts[touch.slots[0]];
        ++counts[touch.slots[1]];
    }
    return counts;
}

}  // namespace shatterbox
