// The solver passes a force through a body only as fast as that body's own mass allows, so one
// that is far lighter than its load sinks into what is behind it.

#include <algorithm>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

/// Of the mass that presses on it: what a squeezed body is given. One that is itself squeezed
/// passes on more, though not all, or two would hold each other up for ever.
constexpr double kShareOfLoad = 0.25;
constexpr double kSharePassedOn = 0.7;
constexpr double kLeastChange = 1.5;     ///< As a factor.
constexpr double kSunkDepth = 0.003;     ///< Metres.
constexpr double kGivingWaySpeed = 0.3;  ///< Metres a second.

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
        return slot.is_loose()
                   ? slot.body->GetMass() * (is_loaded(slot) ? kSharePassedOn : kShareOfLoad)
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
                load.mass > kLeastChange * slot.mass.mass && !load.squeezes) {
                // What is only being swept along would gain momentum with its mass.
                load.squeezes =
                    (is_loaded(slot) || std::max(load.depth, touch.depth) > kSunkDepth) &&
                    (!engine.slots[touch.slots[1 - side]].is_loose() ||
                     glm::length(motion_of(*slot.body).velocity) < kGivingWaySpeed);
            }
        }
    }
    for (std::size_t index = 0; index < loads.size(); ++index) {
        if (const Slot& slot = engine.slots[index]; slot.was_moving) {
            const double wanted = std::max<double>(
                loads[index].squeezes ? loads[index].mass : slot.mass.mass, slot.least_mass);
            const double now = slot.body->GetMass();
            if (wanted < now || wanted > kLeastChange * now) {
                slot.set_mass(static_cast<float>(wanted));
            }
        }
    }
}

}  // namespace shatterbox
