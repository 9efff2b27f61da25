#pragma once

#include <box2d/box2d.h>

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "geometry/disjoint_sets.hpp"
#include "physics/contacts.hpp"
#include "physics/joint.hpp"
#include "physics/slot.hpp"

namespace shatterbox {

/// A joint, if its definition has a body.
struct Tie {
    JointDefinition definition{};
    b2Joint* joint = nullptr;  ///< Owned by Box2D's world.
    double impulse = 0;        ///< Newton seconds, over the last step.
    Pull pull{};
};

/// Box2D's world and what we know of its bodies, as the guards below share them. It cannot move.
struct Engine {
    Engine();

    [[nodiscard]] Slot& slot_of(b2Fixture& fixture) { return slots[index_of(fixture)]; }

    /// Calls visit(fixture) for each whose padded box meets `box`, until it returns false.
    template <class Visit>
    void query(const b2AABB& box, Visit visit) const {
        constexpr double kWorkPerQuery = 400;
        constexpr double kWorkPerFind = 150;
        struct Callback : b2QueryCallback {
            explicit Callback(Visit& its_visit) : each(&its_visit) {}
            bool ReportFixture(b2Fixture* fixture) override {
                ++finds;
                return (*each)(*fixture);
            }
            Visit* each;
            int finds = 0;
        } callback(visit);
        world.QueryAABB(&callback, box);
        const double work = kWorkPerQuery + kWorkPerFind * callback.finds;
        meter.spend(work);
        unpaid_work += meter.is_on() ? 0 : work;
    }

    std::vector<Slot> slots;
    WorkMeter meter;                 ///< It is on only during a step.
    mutable double unpaid_work = 0;  ///< Of the queries while it was off.
    Contacts contacts{slots, meter};
    b2World world{b2Vec2(0, 0)};
    std::vector<Tie> ties;
    bool has_lost_a_tie = false;  ///< With its body, since the last step.
    b2Body* ground = nullptr;     ///< What joints to the world hold. It has no slot and no parts.
    // The bodies of these are disabled.
    std::vector<BodyId> newcomers;
    std::deque<BodyId> waiting;  ///< For room.
    int steps = 0;
    int costly_removals = 0;       ///< Of pinned or joined bodies, since the last step.
    double pairs_of_contacts = 0;  ///< Within each moving body's own, as a meter last counted them.
    /// Gravity or a surface has changed, and the next check for calm may come before anything has
    /// moved.
    bool has_new_rules = false;
};

/// The slots of loose bodies that touch, directly or through others, share a set.
DisjointSets touching_sets(const Engine& engine);

/// So do those that a joint holds together.
void join_tied(const Engine& engine, DisjointSets& sets);

/// How many steps to take in that time. None if nothing moves: even asleep, Box2D would walk all
/// its contacts.
int substeps_for(const Engine& engine, double seconds);

/// Makes the ties match the joints, and leaves those that do already.
void tie_joints(Engine& engine, std::span<const std::optional<JointDefinition>> joints);
/// Once the bodies have been copied.
void copy_ties(const Engine& original, Engine& copy);
/// For a body that is about to go.
void untie_from(Engine& engine, BodyId body);
/// After each substep.
void note_pulls(Engine& engine, double seconds);

/// Pays for the pairs that Box2D is about to find for the bodies that have just come.
void pay_for_new_parts(Engine& engine);
void pay_for_substep(Engine& engine);

// The guards. Those that follow a step read Slot::before and the touches.

/// Takes back what has entered or jumped a pinned body.
void guard_barriers(Engine& engine);

/// Takes back the energy that a lively bounce has made.
void guard_energy(Engine& engine, double seconds);

/// Makes a light body heavier for as long as a heavy one squeezes it.
void guard_loads(Engine& engine);

/// Takes out of the world, to wait for room, what the solver is failing to part.
void find_stuck(Engine& engine);
/// Lets in the newcomers that are not buried in something, and some of those that wait.
void admit_waiting(Engine& engine);

/// Stops slow rolling, sleeps calm piles, and freezes the still shards of a busy world.
void settle(Engine& engine, double seconds);
/// Thaws what is about to be struck, or has lost its support.
void thaw_disturbed(Engine& engine);
/// The body is loose and awake again, unless it is pinned.
void rouse(Engine& engine, Slot& slot);
/// For a body that has just come or is about to go: rouses all that it touches.
void rouse_neighbours(Engine& engine, const Slot& slot);

}  // namespace shatterbox
