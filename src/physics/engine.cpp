#include "physics/engine.hpp"

namespace shatterbox {

Engine::Engine() {
    world.SetContinuousPhysics(false);  // guard_barriers does its job.
    world.SetContactListener(&contacts);
    world.SetContactFilter(&contacts);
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

}  // namespace shatterbox
