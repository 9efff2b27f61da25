// The solver passes a force through a body only as fast as that body's own mass allows, so one
// that is far lighter than its load sinks into what is behind it.

#include <algorithm>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

struct Load {
    double mass = 0;
    Vec2 push{};
    double depth = 0;
    bool squeezes = false;
};

bool is_loaded(const Slot& slot) {
    return slot.body->GetMass() > std::max(slot.mass.mass, slot.least_mass);
}

std::vector<Load> heaviest_loads(const Engine& engine) {
    std::vector<double> passed_on(engine.slots.size());
    std::ranges::transform(engine.slots, passed_on.begin(), [](const Slot& slot) {
        return slot.is_loose() ? slot.body->GetMass() * (is_loaded(slot) ? kTuning.share_passed_on
                                                                         : kTuning.share_of_load)
                               : 0;
    });
    std::vector<Load> loads(engine.slots.size());
    for (const Touch& touch : engine.contacts.touches) {
        for (const int side : {0, 1}) {
            const double mass = passed_on[touch.slots[1 - side]];
            if (Load& load = loads[touch.slots[side]]; mass > load.mass) {
                load = {mass, touch.push_on(side), touch.depth};
            }
        }
    }
    return loads;
}

}  // namespace

void guard_loads(Engine& engine) {
    std::vector<Load> loads = heaviest_loads(engine);
    for (const Touch& touch : engine.contacts.touches) {
        for (const int side : {0, 1}) {
            Load& load = loads[touch.slots[side]];
            const Slot& slot = engine.slots[touch.slots[side]];
            if (glm::dot(load.push, touch.push_on(side)) < 0 &&
                load.mass > kTuning.least_mass_change * slot.mass.mass && !load.squeezes) {
                // What is only being swept along would gain momentum with its mass.
                load.squeezes =
                    (is_loaded(slot) || std::max(load.depth, touch.depth) > kTuning.sunk_depth) &&
                    (!engine.slots[touch.slots[1 - side]].is_loose() ||
                     glm::length(motion_of(*slot.body).velocity) < kTuning.giving_way_speed);
            }
        }
    }
    for (std::size_t index = 0; index < loads.size(); ++index) {
        if (const Slot& slot = engine.slots[index]; slot.was_moving) {
            const double wanted = std::max<double>(
                loads[index].squeezes ? loads[index].mass : slot.mass.mass, slot.least_mass);
            const double now = slot.body->GetMass();
            if (wanted < now || wanted > kTuning.least_mass_change * now) {
                slot.set_mass(static_cast<float>(wanted));
            }
        }
    }
}

}  // namespace shatterbox
