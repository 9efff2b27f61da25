// A group is all the loose bodies that are joined, or near enough to meet in this tick. What each
// group holds decides how finely it is stepped, whatever else is in the world.

#include <algorithm>
#include <array>
#include <functional>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

/// Box2D slows down whatever would move further in one step, so a fast group takes several.
constexpr double kMaxMetresPerStep = 0.9 * double{b2_maxTranslation} / kUnitsPerMetre;

/// Each count that is in use costs a pass over the world, so there are few.
constexpr std::array kStepCounts{1, 2, 3, 4, 6, 8, 12, 16, kTuning.most_steps};

/// What is moving in a group, or in one body.
struct Census {
    int bodies = 0;
    int wholes = 0;
    int contact_ends = 0;
    int touch_ends = 0;
    int joint_ends = 0;
    int new_joint_ends = 0;
    int intricate_parts = 0;
    double fastest = 0;
    double steps_for_speed = 0;
    double steps_if_intricate = 0;
    bool is_in_heap = false;  ///< It is beside a frozen shard.

    [[nodiscard]] int contacts() const { return contact_ends / 2; }
    [[nodiscard]] int touches() const { return touch_ends / 2; }

    void add(const Census& other) {
        bodies += other.bodies;
        wholes += other.wholes;
        contact_ends += other.contact_ends;
        touch_ends += other.touch_ends;
        joint_ends += other.joint_ends;
        intricate_parts += other.intricate_parts;
        fastest = std::max(fastest, other.fastest);
        steps_for_speed = std::max(steps_for_speed, other.steps_for_speed);
        steps_if_intricate = std::max(steps_if_intricate, other.steps_if_intricate);
        new_joint_ends += other.new_joint_ends;
        is_in_heap = is_in_heap || other.is_in_heap;
    }
};

Census census_of(const Slot& slot, double seconds) {
    const double speed = slot.body->GetLinearVelocity().Length() / kUnitsPerMetre;
    Census census{
        .bodies = 1,
        .wholes = slot.is_shard ? 0 : 1,
        .joint_ends = slot.joints,
        .fastest = speed,
        .steps_for_speed = speed * seconds / std::min(slot.max_travel, kMaxMetresPerStep)};
    if (slot.parts > kTuning.many_parts) {
        const double turning = std::abs(slot.body->GetAngularVelocity()) * slot.reach;
        census.intricate_parts = slot.parts;
        census.steps_if_intricate = (speed + turning / 2) * seconds / kTuning.intricate_travel;
    }
    return census;
}

int steps_for(const Census& group) {
    const double needed =
        std::max(group.steps_for_speed,
                 group.intricate_parts > kTuning.intricate_parts ? group.steps_if_intricate : 0);
    const int cost = 1 + group.touches() + group.contacts() / kTuning.contacts_per_touch;
    int firm = 1;
    if (group.joint_ends > 0) {
        firm = std::min(kTuning.joint_steps, kTuning.touches_in_structure_steps / cost);
    } else if (group.wholes >= kTuning.least_stack) {
        firm = std::min(kTuning.firm_steps, kTuning.touches_in_structure_steps / cost);
    } else if (group.fastest < kTuning.slow_speed &&
               (group.wholes > 0 || (group.bodies > 1 && !group.is_in_heap))) {
        firm = std::min(kTuning.firm_steps, kTuning.touches_in_settling_steps / cost);
    }
    const int most = std::max({2, firm, kTuning.contacts_in_fast_steps / (1 + group.contacts())});
    int steps = 1;
    for (const int count : kStepCounts) {
        steps = count <= firm || (steps < needed && count <= most) ? count : steps;
    }
    return steps;
}

int iterations_for(const Census& group, int steps) {
    if (steps == 1 && group.joint_ends == 0 &&
        (group.wholes == 0 || group.bodies >= kTuning.busy_bodies)) {
        return kTuning.pile_iterations;
    }
    const int afforded =
        kTuning.first_iterations_in_all / (steps * (1 + group.joint_ends / 2 + group.touches()));
    const int wanted = kTuning.first_iterations_per_joint * ((group.new_joint_ends + 1) / 2);
    // As with the counts of steps, few are in use.
    int iterations = kTuning.velocity_iterations;
    while (2 * iterations <= std::min(afforded, wanted)) {
        iterations *= 2;
    }
    return iterations;
}

class Grouping {
public:
    Grouping(Engine& engine, double seconds)
        : engine_(&engine), sets_(engine.slots.size()), groups_(engine.slots.size()) {
        for (std::size_t index = 0; index < groups_.size(); ++index) {
            if (engine.slots[index].is_moving()) {
                groups_[index] = census_of(engine.slots[index], seconds);
            }
        }
        join_all_near();
        join_ties();
        for (int index = 0; index < std::ssize(groups_); ++index) {
            if (engine.slots[index].is_moving()) {
                join_in_path_of(index, seconds);
            }
        }
        join_sleepers();
    }

    [[nodiscard]] int root(int index) { return sets_.root(index); }
    [[nodiscard]] Census& of(int index) { return groups_[sets_.root(index)]; }

private:
    void join(int a, int b) {
        const int first = root(a);
        const int second = root(b);
        if (first != second) {
            groups_[sets_.join(first, second)].add(groups_[std::max(first, second)]);
        }
    }

    /// Each shard of a large pile stays with its fellows, and only now and then looks around.
    void join_all_near() {
        const bool piles_look = engine_->steps % kTuning.ticks_between_regroupings == 0;
        std::vector<int> first_of_pile(groups_.size(), -1);
        for (int index = 0; index < std::ssize(groups_); ++index) {
            Slot& slot = engine_->slots[index];
            if (!slot.is_moving()) {
                continue;
            }
            if (slot.is_in_pile && !piles_look) {
                int& first = first_of_pile[slot.group];
                first = first < 0 ? index : first;
                join(first, index);
            } else {
                join_near(index);
            }
            Census& group = of(index);
            group.contact_ends += slot.nearby.contact_ends;
            group.touch_ends += slot.nearby.touch_ends;
            group.is_in_heap = group.is_in_heap || slot.nearby.has_frozen;
        }
    }

    void join_near(int index) {
        Slot& slot = engine_->slots[index];
        slot.nearby = {};
        for (b2ContactEdge* edge = slot.body->GetContactList(); edge != nullptr;
             edge = edge->next) {
            const Slot& other = engine_->slots[index_of(*edge->other)];
            const int ends = other.is_moving() ? 1 : 2;
            slot.nearby.contact_ends += ends;
            slot.nearby.touch_ends += edge->contact->IsTouching() ? ends : 0;
            slot.nearby.has_frozen = slot.nearby.has_frozen || other.is_frozen();
            if (other.is_loose()) {
                join(index, index_of(*edge->other));
            }
        }
    }

    /// A sleeper that is near something moving may be woken, and with it all that it touches.
    void join_sleepers() {
        std::vector<bool> is_seen(groups_.size());
        std::vector<int> open;
        const auto visit = [&](int index) {
            if (const Slot& slot = engine_->slots[index];
                !is_seen[index] && slot.is_loose() && !slot.is_moving()) {
                is_seen[index] = true;
                open.push_back(index);
            }
        };
        for (int index = 0; index < std::ssize(groups_); ++index) {
            if (of(index).bodies > 0) {
                visit(index);
            }
        }
        while (!open.empty()) {
            const int index = open.back();
            open.pop_back();
            for (b2ContactEdge* edge = engine_->slots[index].body->GetContactList();
                 edge != nullptr; edge = edge->next) {
                if (edge->contact->IsTouching() && edge->other->GetType() == b2_dynamicBody) {
                    join(index, index_of(*edge->other));
                    visit(index_of(*edge->other));
                }
            }
            for (b2JointEdge* edge = engine_->slots[index].body->GetJointList(); edge != nullptr;
                 edge = edge->next) {
                if (edge->other->GetType() == b2_dynamicBody) {
                    visit(index_of(*edge->other));
                }
            }
        }
    }

    void join_ties() {
        for (const Tie& tie : engine_->ties) {
            int last = -1;
            engine_->for_each_loose_end(tie, [&](int index) {
                join(index, last < 0 ? index : last);
                last = index;
                Census& group = of(index);
                group.new_joint_ends += tie.is_new ? 1 : 0;
                // A machine that is asleep may be woken in this tick.
                group.joint_ends += engine_->slots[index].is_moving() ? 0 : 1;
            });
        }
    }

    /// Box2D has contacts for all that a body can meet in one step, but not in several. A body of
    /// many parts looks as far ahead as Box2D will pair them. A large pile cannot afford to look.
    void join_in_path_of(int index, double seconds) {
        const Slot& slot = engine_->slots[index];
        if (slot.is_shard && of(index).bodies >= kTuning.busy_bodies) {
            return;
        }
        const bool is_intricate = !slot.is_shard && slot.parts > kTuning.many_parts;
        const Motion motion = motion_of(*slot.body);
        const double swing = std::min(1.0, std::abs(motion.spin) * seconds) * slot.reach;
        if (glm::length(motion.velocity) * seconds + swing < kTuning.foreseen_travel ||
            (!is_intricate && steps_for(of(index)) == 1)) {
            return;
        }
        b2AABB box = slot.body->GetFixtureList()->GetAABB(0);
        for (b2Fixture* part = slot.body->GetFixtureList(); part != nullptr;
             part = part->GetNext()) {
            box.Combine(part->GetAABB(0));
        }
        const Vec2 path = motion.velocity * seconds * (is_intricate ? b2_aabbMultiplier : 1.0);
        box.lowerBound += to_units(glm::min(path, Vec2(0)) - swing);
        box.upperBound += to_units(glm::max(path, Vec2(0)) + swing);
        engine_->query(box, [&](b2Fixture& other) {
            if (engine_->slot_of(other).is_loose()) {
                join(index, index_of(other));
            }
            return true;
        });
    }

    Engine* engine_;
    DisjointSets sets_;
    std::vector<Census> groups_;  ///< Each is at its root's index.
};

}  // namespace

std::vector<Pass> plan_passes(Engine& engine, double seconds) {
    Grouping grouping(engine, seconds);
    std::vector<Pass> passes;
    for (int index = 0; index < std::ssize(engine.slots); ++index) {
        Slot& slot = engine.slots[index];
        const Census& group = grouping.of(index);
        slot.group = grouping.root(index);
        slot.is_in_pile = group.bodies >= kTuning.busy_bodies && slot.is_shard &&
                          slot.ties.empty() && slot.is_moving();
        slot.may_freeze = group.is_in_heap || group.bodies >= kTuning.busy_bodies;
        if (slot.group != index || group.bodies == 0) {
            slot.pace = group.bodies == 0 ? Pace() : engine.slots[slot.group].pace;
            continue;
        }
        const int steps = steps_for(group);
        slot.pace = {steps, iterations_for(group, steps)};
        const auto found = std::ranges::find(passes, slot.pace, &Pass::pace);
        Pass& pass = found != passes.end()
                         ? *found
                         : passes.emplace_back(Pass{slot.pace, engine.world.GetContactCount()});
        pass.contacts += group.contacts();
        pass.touches += group.touches();
    }
    std::ranges::sort(passes, std::greater(), &Pass::pace);
    return passes;
}

}  // namespace shatterbox
