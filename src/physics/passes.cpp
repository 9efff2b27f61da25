// Box2D steps all that is awake by one length of time. So each pace has a pass of its own, during
// which the other groups are parked: asleep to Box2D, with their velocities kept by us.

#include <algorithm>
#include <utility>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

/// Box2D starts each contact and joint from its last impulse, which it takes to be of the world's
/// last step. This makes the body's impulses those of a step of that length.
void retime(Engine& engine, Slot& slot) {
    if (slot.step_seconds == engine.last_seconds) {
        return;
    }
    const auto ratio =
        static_cast<float>(slot.step_seconds > 0 ? engine.last_seconds / slot.step_seconds : 0);
    slot.step_seconds = engine.last_seconds;
    for (b2ContactEdge* edge = slot.body->GetContactList(); edge != nullptr; edge = edge->next) {
        if (edge->contact->IsTouching() && &engine.keeper_of(*edge->contact) == &slot) {
            for (b2ManifoldPoint& point : edge->contact->GetManifold()->points) {
                point.normalImpulse *= ratio;
                point.tangentImpulse *= ratio;
            }
        }
    }
    scale_joint_impulses(slot, ratio);
}

void park(Slot& slot) {
    slot.is_parked = true;
    slot.was_moving = false;
    slot.before = motion_of(*slot.body);
    slot.place_before = slot.body->GetTransform();
    slot.body->SetAwake(false);
}

void unpark(Slot& slot) {
    if (std::exchange(slot.is_parked, false)) {
        slot.body->SetAwake(true);
        slot.body->SetLinearVelocity(to_units(slot.before.velocity));
        slot.body->SetAngularVelocity(static_cast<float>(slot.before.spin));
    }
}

void take_step(Engine& engine, const Pass& pass, double seconds) {
    for (Slot& slot : engine.slots) {
        if (slot.is_loose() && !slot.is_parked) {
            slot.was_moving = slot.is_moving();
            slot.before = motion_of(*slot.body);
            slot.place_before = slot.body->GetTransform();
            if (slot.was_moving || slot.pace == pass.pace) {
                retime(engine, slot);
            }
        }
    }
    pay_for_step(engine, pass);
    tip_weldments(engine);
    engine.contacts.touches.clear();
    engine.world.Step(static_cast<float>(seconds), pass.pace.iterations,
                      kTuning.position_iterations);
    engine.last_seconds = seconds;
    for (Slot& slot : engine.slots) {
        if (slot.is_moving()) {
            unpark(slot);  // Box2D may have woken it without a word.
            slot.step_seconds = seconds;
            slot.pace = pass.pace;
        }
    }
    note_pulls(engine, seconds);
    note_impulses_on_members(engine, seconds);
    guard_barriers(engine);
    guard_energy(engine, seconds);
    guard_loads(engine);
}

}  // namespace

void take_passes(Engine& engine, std::span<const Pass> passes, double seconds) {
    std::vector<Touch> touches;
    engine.has_parked = passes.size() > 1;
    for (const Pass& pass : passes) {
        engine.pace = pass.pace;
        for (Slot& slot : engine.slots) {
            if (slot.pace == pass.pace) {
                unpark(slot);
            } else if (slot.is_moving()) {
                park(slot);
            }
        }
        for (int step = 0; step < pass.pace.steps; ++step) {
            if (step > 0) {
                thaw_disturbed(engine);
            }
            take_step(engine, pass, seconds / pass.pace.steps);
        }
        touches.insert(touches.end(), engine.contacts.touches.begin(),
                       engine.contacts.touches.end());
    }
    std::ranges::for_each(engine.slots, unpark);
    engine.pace = {};
    engine.has_parked = false;
    engine.contacts.touches = std::move(touches);
    engine.contacts.forget_carried();
}

void bring_into_pass(Engine& engine, int group) {
    constexpr double kWorkPerSlot = 5;
    engine.meter.spend_each(engine.slots.size(), kWorkPerSlot);
    for (Slot& slot : engine.slots) {
        if (slot.group == group && slot.is_loose()) {
            unpark(slot);
            retime(engine, slot);
            slot.pace = engine.pace;
        }
    }
}

}  // namespace shatterbox
