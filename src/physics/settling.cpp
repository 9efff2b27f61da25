// Box2D solves a whole pile for as long as any of it is awake. A deep pile is never all but
// motionless at once, so it sleeps by a looser rule than a few bodies do.

#include <algorithm>
#include <utility>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

/// Otherwise what is round would rock on its corners for ever.
void resist_rolling(Engine& engine, double seconds) {
    const std::vector<int> touches = touch_counts(engine);
    const double slowing =
        kTuning.rolling_resistance * glm::length(to_metres(engine.world.GetGravity())) * seconds;
    for (std::size_t index = 0; index < touches.size(); ++index) {
        if (const Slot& slot = engine.slots[index]; touches[index] > 0 && slot.is_moving()) {
            const double spin = slot.body->GetAngularVelocity();
            if (std::abs(spin) > kTuning.quiet_spin &&
                std::abs(spin) * slot.reach < kTuning.slow_rolling) {
                slot.body->SetAngularVelocity(static_cast<float>(
                    std::copysign(std::max(0.0, std::abs(spin) - slowing / slot.reach), spin)));
            }
        }
    }
}

void put_to_sleep(Slot& slot) {
    slot.body->SetAwake(false);
    slot.forget_rest();
}

/// Box2D parts an overlap without giving it any speed, so the way that it has come counts too.
bool is_quiet(const Slot& slot) {
    constexpr double kRounding = 1e-4;  // Metres. Box2D's positions are floats.
    const Motion now = motion_of(*slot.body);
    const double way = glm::distance(now.position, slot.before.position);
    return slot.stuck == 0 && std::abs(now.spin) < kTuning.quiet_spin &&
           glm::length(now.velocity) < kTuning.quiet_speed &&
           way < kTuning.quiet_speed * slot.step_seconds + kRounding;
}

/// Whether it has got nowhere for long. Box2D lifts what has sunk in for nothing, which can keep a
/// few bodies rocking for ever.
bool note_lingering(Slot& slot) {
    if (distance_from(slot.haunt, slot) > kTuning.settling_distance ||
        speed_of(slot) > kTuning.slow_speed || slot.joints > 0) {
        slot.haunt = motion_of(*slot.body);
        slot.lingering_checks = 0;
    }
    return ++slot.lingering_checks > kTuning.lingering_checks;
}

void sleep_calm_piles(Engine& engine) {
    struct Pile {
        int bodies = 0;
        int restless = 0;
        bool moving = false;
        bool supported = false;
        bool only_creeps = true;
        bool lingers = true;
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
            pile.only_creeps =
                pile.only_creeps && slot.is_shard && speed_of(slot) < kTuning.creeping_speed;
            pile.lingers = note_lingering(slot) && pile.lingers;
            pile.restless += moved > kTuning.calm_distance ? 1 : 0;
            pile.moving = pile.moving || moved > kTuning.settling_distance || slot.stuck > 0;
        }
    }
    for (int index = 0; index < std::ssize(slots); ++index) {
        const Pile& pile = piles[sets.root(index)];
        const bool is_calm =
            (pile.bodies >= kTuning.smallest_pile || pile.is_in_heap || pile.only_creeps) &&
            pile.restless <= kTuning.restless_share * pile.bodies;
        if (slots[index].is_moving() && pile.supported && !pile.moving &&
            (is_calm || pile.lingers)) {
            put_to_sleep(slots[index]);
        }
    }
}

/// Bodies that touch or are joined sleep together.
void sleep_quiet_islands(Engine& engine) {
    std::vector<Slot>& slots = engine.slots;
    bool any_is_ready = false;
    for (Slot& slot : slots) {
        if (slot.is_moving()) {
            ++slot.awake_steps;
            slot.quiet_steps = is_quiet(slot) ? slot.quiet_steps + 1 : 0;
            slot.calm_steps = speed_of(slot) < kTuning.calm_rig_speed ? slot.calm_steps + 1 : 0;
            any_is_ready = any_is_ready || slot.quiet_steps >= kTuning.quiet_ticks ||
                           (slot.joints > 0 && slot.calm_steps >= kTuning.calm_rig_ticks);
        }
    }
    if (!any_is_ready) {
        return;
    }
    struct Island {
        bool is_quiet = true;
        bool is_calm = true;
        bool is_rig = false;
    };
    DisjointSets sets = touching_sets(engine);
    join_tied(engine, sets);
    std::vector<Island> islands(slots.size());
    for (int index = 0; index < std::ssize(slots); ++index) {
        if (const Slot& slot = slots[index]; slot.is_moving()) {
            Island& island = islands[sets.root(index)];
            island.is_quiet = island.is_quiet && slot.quiet_steps >= kTuning.quiet_ticks;
            island.is_calm = island.is_calm && slot.calm_steps >= kTuning.calm_rig_ticks;
            island.is_rig = island.is_rig || slot.joints > 0;
        }
    }
    for (int index = 0; index < std::ssize(slots); ++index) {
        if (const Island& island = islands[sets.root(index)];
            slots[index].is_moving() && (island.is_quiet || (island.is_rig && island.is_calm))) {
            put_to_sleep(slots[index]);
        }
    }
}

}  // namespace

void settle(Engine& engine, double seconds) {
    resist_rolling(engine, seconds);
    sleep_quiet_islands(engine);
    if (engine.steps % kTuning.ticks_between_calm_checks == 0 &&
        !std::exchange(engine.has_new_rules, false)) {
        sleep_calm_piles(engine);
    }
}

}  // namespace shatterbox
