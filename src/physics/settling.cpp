// Box2D solves a whole pile for as long as any of it stirs, and sleeps it only when all of it is
// all but motionless at once, which a deep pile never is.

#include <algorithm>
#include <limits>
#include <utility>

#include "geometry/buckets.hpp"
#include "physics/engine.hpp"

namespace shatterbox {
namespace {

// Distances are in metres. A pile is calm if, between two checks, nearly all of it moved less than
// the first and none of it more than the second.
constexpr int kStepsBetweenCalmChecks = 30;
constexpr double kCalmDistance = 0.012;
constexpr double kSettlingDistance = 0.08;
constexpr double kRestlessShare = 0.03;
constexpr int kSmallestPile = 8;
/// Metres a second. A smaller pile of shards with no more speed only creeps, as Box2D pushes at an
/// overlap that it cannot undo.
constexpr double kCreepingSpeed = 0.002;

// In a world with this many bodies awake or frozen, a shard freezes once it has kept within the
// distance for the steps, on something that is fixed or frozen.
constexpr int kBusyBodies = 300;
constexpr double kStillDistance = 0.02;
constexpr int kStillSteps = 12;
constexpr int kStepsBetweenFreezes = 4;
constexpr int kLeastTouches = 3;  ///< With fewer, it may be starting to topple.
constexpr double kLeastUpwardPush = 0.3;
constexpr double kTouchingDistance = 0.008;

/// Metres a second. What moves thaws as much mass as its momentum could bring to this speed.
constexpr double kStirringSpeed = 0.5;
/// Metres a second, which two steps of falling give.
constexpr double kSlippingSpeed = 0.3;

// Joined bodies sleep together once all have been slower than this for so long. A swing that is
// that slow at its ends for so long is too small to see.
constexpr double kCalmRigSpeed = 0.08;
constexpr int kCalmRigSteps = 120;

constexpr double kRollingResistance = 0.03;  ///< Of its weight.
constexpr double kSlowRolling = 0.6;         ///< Metres a second. What is faster rolls freely.

double distance_from(const Motion& then, const Slot& slot) {
    const Motion now = motion_of(*slot.body);
    return glm::distance(now.position, then.position) +
           std::abs(now.angle - then.angle) * slot.reach;
}

double speed_of(const Slot& slot) {
    const Motion now = motion_of(*slot.body);
    return glm::length(now.velocity) + std::abs(now.spin) * slot.reach / 2;
}

std::vector<int> touch_counts(const Engine& engine) {
    std::vector<int> counts(engine.slots.size());
    for (const Touch& touch : engine.contacts.touches) {
        ++counts[touch.slots[0]];
        ++counts[touch.slots[1]];
    }
    return counts;
}

/// Otherwise what is round would rock on its corners for ever.
void resist_rolling(Engine& engine, double seconds) {
    const std::vector<int> touches = touch_counts(engine);
    const double slowing =
        kRollingResistance * glm::length(to_metres(engine.world.GetGravity())) * seconds;
    for (std::size_t index = 0; index < touches.size(); ++index) {
        if (const Slot& slot = engine.slots[index]; touches[index] > 0 && slot.is_moving()) {
            const double spin = slot.body->GetAngularVelocity();
            if (std::abs(spin) > b2_angularSleepTolerance &&
                std::abs(spin) * slot.reach < kSlowRolling) {
                slot.body->SetAngularVelocity(static_cast<float>(
                    std::copysign(std::max(0.0, std::abs(spin) - slowing / slot.reach), spin)));
            }
        }
    }
}

void sleep_calm_piles(Engine& engine) {
    struct Pile {
        int bodies = 0;
        int restless = 0;
        bool moving = false;
        bool supported = false;
        bool only_creeps = true;
        bool is_in_heap = false;  ///< Of frozen shards, between which it may be wedged.
    };
    std::vector<Slot>& slots = engine.slots;
    DisjointSets sets = touching_sets(engine);
    std::vector<Pile> piles(slots.size());
    for (const Touch& touch : engine.contacts.touches) {
        if (const auto [a, b] = touch.slots; slots[a].is_loose() != slots[b].is_loose()) {
            Pile& pile = piles[sets.root(slots[a].is_loose() ? a : b)];
            pile.supported = true;
            pile.is_in_heap = pile.is_in_heap || slots[a].is_frozen() || slots[b].is_frozen();
        }
    }
    for (int index = 0; index < std::ssize(slots); ++index) {
        if (Slot& slot = slots[index]; slot.is_moving()) {
            const double moved =
                distance_from(std::exchange(slot.checked, motion_of(*slot.body)), slot);
            Pile& pile = piles[sets.root(index)];
            ++pile.bodies;
            pile.only_creeps = pile.only_creeps && slot.is_shard && speed_of(slot) < kCreepingSpeed;
            pile.restless += moved > kCalmDistance ? 1 : 0;
            pile.moving = pile.moving || moved > kSettlingDistance || slot.stuck > 0;
        }
    }
    for (int index = 0; index < std::ssize(slots); ++index) {
        const Pile& pile = piles[sets.root(index)];
        if (slots[index].is_moving() && pile.supported && !pile.moving &&
            (pile.bodies >= kSmallestPile || pile.is_in_heap || pile.only_creeps) &&
            pile.restless <= kRestlessShare * pile.bodies) {
            slots[index].body->SetAwake(false);
        }
    }
}

void sleep_calm_rigs(Engine& engine) {
    std::vector<Slot>& slots = engine.slots;
    DisjointSets sets = touching_sets(engine);
    join_tied(engine, sets);
    std::vector<int> calm_steps(slots.size(), std::numeric_limits<int>::max());
    std::vector<bool> is_rig(slots.size());
    for (int index = 0; index < std::ssize(slots); ++index) {
        if (Slot& slot = slots[index]; slot.is_moving()) {
            slot.calm_steps = speed_of(slot) < kCalmRigSpeed ? slot.calm_steps + 1 : 0;
            const int root = sets.root(index);
            calm_steps[root] = std::min(calm_steps[root], slot.calm_steps);
            is_rig[root] = is_rig[root] || slot.joints > 0;
        }
    }
    for (int index = 0; index < std::ssize(slots); ++index) {
        if (const int root = sets.root(index);
            slots[index].is_moving() && is_rig[root] && calm_steps[root] >= kCalmRigSteps) {
            slots[index].body->SetAwake(false);
            slots[index].calm_steps = 0;
        }
    }
}

void set_type(Engine& engine, Slot& slot, b2BodyType type) {
    for (b2ContactEdge* edge = slot.body->GetContactList(); edge != nullptr; edge = edge->next) {
        engine.contacts.carry_over(*edge->contact);
    }
    slot.body->SetType(type);
    // Otherwise Box2D would take one step before it made the contacts again.
    slot.body->SetTransform(slot.body->GetPosition(), slot.body->GetAngle());
    slot.set_mass(slot.mass.mass);
    slot.anchor = motion_of(*slot.body);
    slot.still_steps = 0;
    slot.bears_frozen = type == b2_dynamicBody;
}

void note_stillness(Slot& slot) {
    slot.still_steps += kStepsBetweenFreezes;
    if (!slot.bears_frozen && distance_from(slot.anchor, slot) > kStillDistance) {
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
                        std::abs(lift) > kLeastUpwardPush) {
                        const int lower = lift > 0 ? 0 : 1;
                        add(touch.slots[lower], touch.slots[1 - lower]);
                    }
                }
            }};
}

/// From the ground up, so that nothing freezes on what may yet move.
void freeze_still_shards(Engine& engine) {
    std::vector<Slot>& slots = engine.slots;
    int busy = 0;
    std::vector<int> firm;
    for (int index = 0; index < std::ssize(slots); ++index) {
        Slot& slot = slots[index];
        busy += slot.is_moving() || slot.is_frozen() ? 1 : 0;
        if (slot.is_moving()) {
            note_stillness(slot);
        } else if (slot.pinned || slot.is_frozen()) {
            firm.push_back(index);
        }
    }
    if (busy < kBusyBodies) {
        return;
    }
    const std::vector<int> touches = touch_counts(engine);
    const Buckets<int> resting_on = resting_on_each(engine);
    for (std::size_t next = 0; next < firm.size(); ++next) {
        for (const int index : resting_on[firm[next]]) {
            Slot& slot = slots[index];
            if (slot.is_shard && slot.joints == 0 && slot.still_steps >= kStillSteps &&
                slot.stuck == 0 && touches[index] >= kLeastTouches && slot.is_moving() &&
                speed_of(slot) < kSlippingSpeed / 2) {
                set_type(engine, slot, b2_staticBody);
                firm.push_back(index);
            }
        }
    }
}

/// Those that it touches or all but touches at `place`, once for each of their parts.
std::vector<Slot*> neighbours_of(Engine& engine, const Slot& slot, const b2Transform& place) {
    std::vector<Slot*> near;
    for (b2Fixture* part = slot.body->GetFixtureList(); part != nullptr; part = part->GetNext()) {
        const b2PolygonShape shape = padded(*part, kTouchingDistance);
        b2AABB box{};
        shape.ComputeAABB(&box, place, 0);
        engine.query(box, [&](b2Fixture& other) {
            // One that moves will notice for itself.
            if (Slot& owner = engine.slot_of(other);
                !owner.pinned && !owner.is_moving() &&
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

void settle(Engine& engine, double seconds) {
    resist_rolling(engine, seconds);
    if (!engine.ties.empty()) {
        sleep_calm_rigs(engine);
    }
    if (engine.steps % kStepsBetweenCalmChecks == 0 &&
        !std::exchange(engine.has_new_rules, false)) {
        sleep_calm_piles(engine);
    }
    if (engine.steps % kStepsBetweenFreezes == 1) {
        freeze_still_shards(engine);
    }
}

void rouse(Engine& engine, Slot& slot) {
    if (slot.is_frozen()) {
        set_type(engine, slot, b2_dynamicBody);
    }
    slot.body->SetAwake(true);
    slot.calm_steps = 0;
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
        if (slot.bears_frozen &&
            (speed > kSlippingSpeed || distance_from(slot.anchor, slot) > kStillDistance)) {
            rouse_neighbours(engine, slot);
            slot.bears_frozen = false;
        }
        if (speed > kStirringSpeed) {
            double mass = slot.mass.mass * speed / kStirringSpeed;
            for (Slot* other : frozen_beside(engine, slot)) {
                thaw_from(engine, *other, mass);
            }
        }
    }
}

}  // namespace shatterbox
