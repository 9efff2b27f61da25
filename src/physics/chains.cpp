// The solver passes a force through a body only as fast as that body's own mass allows, and a
// torque only as fast as its inertia does. So a light body among heavy ones is told to be heavier.

#include <algorithm>
#include <cmath>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

bool passes_torque(const JointDefinition& joint) {
    return joint.motor != 0 || std::isfinite(joint.min_angle) || std::isfinite(joint.max_angle);
}

void find_least_masses(Engine& engine) {
    DisjointSets sets(engine.slots.size());
    join_tied(engine, sets);
    std::vector<float> heaviest(engine.slots.size());
    for (int index = 0; index < std::ssize(heaviest); ++index) {
        float& mass = heaviest[sets.root(index)];
        mass = std::max(mass, engine.slots[index].mass.mass);
    }
    for (int index = 0; index < std::ssize(heaviest); ++index) {
        if (Slot& slot = engine.slots[index]; slot.joints > 0 && slot.is_loose()) {
            slot.least_mass =
                (slot.joints > 1 ? kTuning.least_share_of_chain : kTuning.least_share_of_any) *
                heaviest[sets.root(index)];
            slot.least_gyration = 0;
        }
    }
}

void find_least_gyrations(Engine& engine, const Tie& tie) {
    const auto lever_on = [&](const Slot& slot) {
        const bool is_first = slot.body == tie.joint->GetBodyA();
        return b2Distance(is_first ? tie.joint->GetAnchorA() : tie.joint->GetAnchorB(),
                          slot.body->GetPosition());
    };
    engine.for_each_loose_end(tie, [&](int index) {
        Slot& slot = engine.slots[index];
        slot.least_gyration = std::max(slot.least_gyration, lever_on(slot) / kTuning.longest_lever);
        engine.for_each_loose_end(tie, [&](int other_index) {
            const Slot& other = engine.slots[other_index];
            if (other_index != index && slot.joints > 1 && passes_torque(tie.definition)) {
                const float lever = lever_on(other);
                const float inertia =
                    kTuning.least_share_of_chain * (other.mass.I + other.mass.mass * lever * lever);
                slot.least_gyration =
                    std::max(slot.least_gyration,
                             std::sqrt(inertia / std::max(slot.mass.mass, slot.least_mass)));
            }
        });
    });
}

}  // namespace

void weigh_chains(Engine& engine) {
    find_least_masses(engine);
    for (const Tie& tie : engine.ties) {
        find_least_gyrations(engine, tie);
    }
    for (const Slot& slot : engine.slots) {
        if (slot.joints > 0 && slot.is_loose()) {
            slot.set_mass(std::max(slot.body->GetMass(), slot.least_mass));
        }
    }
}

}  // namespace shatterbox
