// In a large pile, a shard that lies still becomes a static body, which costs Box2D nothing. It
// thaws when it is about to be struck or loses its support.

#include <algorithm>
#include <limits>

#include "geometry/buckets.hpp"
#include "physics/engine.hpp"

namespace shatterbox {
namespace {

void set_type(Engine& engine, Slot& slot, b2BodyType type) {
    engine.contacts.carry_over_all(slot);
    slot.body->SetType(type);
    // Otherwise Box2D would take one step before it made the contacts again.
    slot.body->SetTransform(slot.body->GetPosition(), slot.body->GetAngle());
    slot.set_mass(slot.mass.mass);
    slot.anchor = motion_of(*slot.body);
    slot.still_steps = 0;
    slot.bears_frozen = type == b2_dynamicBody;
}

void note_stillness(Slot& slot) {
    slot.still_steps += kTuning.ticks_between_freezes;
    if (!slot.bears_frozen && distance_from(slot.anchor, slot) > kTuning.still_distance) {
        slot.anchor = motion_of(*slot.body);
        slot.still_steps = 0;
    }
}

/// By slot, those that it pushes upward.
Buckets<int> resting_on_each(const Engine& engine) {
    const Vec2 up = -unit_or_zero(to_metres(engine.world.GetGravity()));
    return {engine.slots.size(), [&](auto add) {
                for (const Touch& touch : engine.contacts.touches) {
                    if (const double lift = glm::dot(touch.normal, up);
                        std::abs(lift) > kTuning.least_upward_push) {
                        const int lower = lift > 0 ? 0 : 1;
                        add(touch.slots[lower], touch.slots[1 - lower]);
                    }
                }
            }};
}

/// Those that it touches or all but touches at `place`, once for each of their parts.
std::vector<Slot*> neighbours_of(Engine& engine, const Slot& slot, const b2Transform& place) {
    std::vector<Slot*> near;
    for (b2Fixture* part = slot.body->GetFixtureList(); part != nullptr; part = part->GetNext()) {
        const b2PolygonShape shape = padded(*part, kTuning.touching_distance);
        b2AABB box{};
        shape.ComputeAABB(&box, place, 0);
        engine.query(box, [&](b2Fixture& other) {
            // One that moves will notice for itself.
            if (Slot& owner = engine.slot_of(other);
                !owner.pinned && !owner.is_moving() && !owner.is_parked &&
                b2TestOverlap(&shape, 0, other.GetShape(), 0, place, owner.body->GetTransform())) {
                near.push_back(&owner);
            }
            return true;
        });
    }
    return near;
}

/// Outward from `first`, for as long as `mass` lasts.
void thaw_from(Engine& engine, Slot& first, double& mass) {
    std::vector<Slot*> queue{&first};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        if (Slot& slot = *queue[next]; !slot.is_moving() && slot.mass.mass <= mass) {
            mass -= slot.mass.mass;
            rouse(engine, slot);
            std::ranges::copy(neighbours_of(engine, slot, slot.body->GetTransform()),
                              std::back_inserter(queue));
        }
    }
}

std::vector<Slot*> frozen_beside(Engine& engine, const Slot& slot) {
    std::vector<Slot*> frozen;
    for (b2ContactEdge* edge = slot.body->GetContactList(); edge != nullptr; edge = edge->next) {
        if (Slot& other = engine.slots[edge->other->GetUserData().pointer]; other.is_frozen()) {
            frozen.push_back(&other);
        }
    }
    return frozen;
}

}  // namespace

// It goes from the ground up, so that nothing freezes on what may yet move.
void freeze_still_shards(Engine& engine) {
    if (engine.steps % kTuning.ticks_between_freezes != 1) {
        return;
    }
    std::vector<Slot>& slots = engine.slots;
    bool any_may_freeze = false;
    std::vector<int> firm;
    for (int index = 0; index < std::ssize(slots); ++index) {
        Slot& slot = slots[index];
        if (slot.is_moving()) {
            note_stillness(slot);
            any_may_freeze = any_may_freeze || slot.may_freeze;
        } else if (slot.pinned || slot.is_frozen()) {
            firm.push_back(index);
        }
    }
    if (!any_may_freeze) {
        return;
    }
    const std::vector<int> touches = touch_counts(engine);
    const Buckets<int> resting_on = resting_on_each(engine);
    for (std::size_t next = 0; next < firm.size(); ++next) {
        for (const int index : resting_on[firm[next]]) {
            Slot& slot = slots[index];
            if (slot.may_freeze && slot.is_shard && slot.joints == 0 &&
                slot.still_steps >= kTuning.still_ticks && slot.stuck == 0 &&
                touches[index] >= kTuning.least_touches && slot.is_moving() &&
                speed_of(slot) < kTuning.slipping_speed / 2) {
                set_type(engine, slot, b2_staticBody);
                firm.push_back(index);
            }
        }
    }
}

void rouse(Engine& engine, Slot& slot) {
    if (slot.is_frozen()) {
        set_type(engine, slot, b2_dynamicBody);
    }
    slot.body->SetAwake(true);
    slot.forget_rest();
}

void rouse_neighbours(Engine& engine, const Slot& slot) {
    if (!slot.body->IsEnabled()) {
        return;
    }
    const b2Transform place = slot.bears_frozen
                                  ? b2Transform(to_units(slot.anchor.position),
                                                b2Rot(static_cast<float>(slot.anchor.angle)))
                                  : slot.body->GetTransform();
    // A whole pile may stand on what is pinned, and should fall as one.
    double mass = slot.pinned ? std::numeric_limits<double>::infinity() : 0;
    for (Slot* other : neighbours_of(engine, slot, place)) {
        thaw_from(engine, *other, mass);
        rouse(engine, *other);
    }
}

void thaw_disturbed(Engine& engine) {
    if (std::ranges::none_of(engine.slots, &Slot::is_frozen)) {
        for (Slot& slot : engine.slots) {
            slot.bears_frozen = false;
        }
        return;
    }
    for (Slot& slot : engine.slots) {
        if (!slot.is_moving()) {
            continue;
        }
        const double speed = speed_of(slot);
        if (slot.bears_frozen && (speed > kTuning.slipping_speed ||
                                  distance_from(slot.anchor, slot) > kTuning.still_distance)) {
            rouse_neighbours(engine, slot);
            slot.bears_frozen = false;
        }
        if (speed > kTuning.stirring_speed) {
            double mass = slot.mass.mass * speed / kTuning.stirring_speed;
            for (Slot* other : frozen_beside(engine, slot)) {
                thaw_from(engine, *other, mass);
            }
        }
    }
}

}  // namespace shatterbox
