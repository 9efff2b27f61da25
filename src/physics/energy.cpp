// Box2D bounces with the speed that gravity has just added, at each of several points, and lifts
// what has sunk in for nothing. Only a lively bounce loses less than all that gains.

#include <algorithm>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

/// Bodies that touch each other, and their energies in joules.
struct Group {
    bool is_lively = false;
    bool is_held = false;    ///< By something fixed, so that its momentum need not be kept.
    bool is_driven = false;  ///< By a joint or by lift, whose work is not counted.
    double mass = 0;
    Vec2 momentum{};
    double kinetic = 0;
    double gain = 0;

    [[nodiscard]] Vec2 drift() const { return is_held ? Vec2(0) : momentum / mass; }
};

double kinetic_energy(const Slot& slot, const Motion& motion) {
    return (slot.mass.mass * length_squared(motion.velocity) +
            slot.inertia() * motion.spin * motion.spin) /
           2;
}

void add(Group& group, const Slot& slot, Vec2 gravity, double seconds) {
    const Motion now = motion_of(*slot.body);
    const Motion& before = slot.before;
    const double mass = slot.mass.mass;
    // Free flight keeps the energy at the position half a step back. What bounces may not seem to
    // have gained at either.
    const bool rebounds =
        glm::dot(before.velocity - now.velocity, unit_or_zero(gravity)) > kTuning.rebound_speed;
    const Vec2 moved = now.position - before.position +
                       (before.velocity - (rebounds ? Vec2(0) : now.velocity)) * (seconds / 2);
    group.is_driven = group.is_driven || slot.joints > 0 || slot.weight != 1;
    group.mass += mass;
    group.momentum += mass * now.velocity;
    group.kinetic += kinetic_energy(slot, now);
    group.gain +=
        kinetic_energy(slot, now) - kinetic_energy(slot, before) - mass * glm::dot(gravity, moved);
}

}  // namespace

void guard_energy(Engine& engine, double seconds) {
    const std::vector<Touch>& touches = engine.contacts.touches;
    const auto is_lively = [](const Touch& touch) { return touch.bounce > kTuning.lively_bounce; };
    if (std::ranges::none_of(touches, is_lively)) {
        return;
    }
    std::vector<Slot>& slots = engine.slots;
    DisjointSets sets = touching_sets(engine);
    std::vector<Group> groups(slots.size());
    for (const Touch& touch : touches) {
        const auto [a, b] = touch.slots;
        Group& group = groups[sets.root(slots[a].is_loose() ? a : b)];
        group.is_lively = group.is_lively || is_lively(touch);
        group.is_held = group.is_held || slots[a].is_loose() != slots[b].is_loose();
    }
    for (int index = 0; index < std::ssize(slots); ++index) {
        if (Group& group = groups[sets.root(index)]; group.is_lively) {
            add(group, slots[index], to_metres(engine.world.GetGravity()), seconds);
        }
    }
    for (int index = 0; index < std::ssize(slots); ++index) {
        const Group& group = groups[sets.root(index)];
        if (group.gain <= 0 || group.is_driven || !slots[index].is_moving()) {
            continue;
        }
        const double spare = group.kinetic - group.mass * length_squared(group.drift()) / 2;
        const double kept = spare > group.gain ? std::sqrt(1 - group.gain / spare) : 0;
        const Motion now = motion_of(*slots[index].body);
        slots[index].body->SetLinearVelocity(to_units(glm::mix(group.drift(), now.velocity, kept)));
        slots[index].body->SetAngularVelocity(static_cast<float>(now.spin * kept));
    }
}

}  // namespace shatterbox
