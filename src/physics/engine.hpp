#pragma once

#include <box2d/box2d.h>

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "geometry/disjoint_sets.hpp"
#include "physics/contacts.hpp"
#include "physics/joint.hpp"
#include "physics/slot.hpp"
#include "physics/tuning.hpp"
#include "physics/weldment.hpp"

namespace shatterbox {

/// A joint, if its definition has a body.
struct Tie {
    JointDefinition definition{};
    b2Joint* joint = nullptr;  ///< Owned by Box2D's world. There is none for a weld, or within one.
    double impulse = 0;        ///< Newton seconds, over the last step.
    Pull pull{};
    bool is_new = false;  ///< Box2D has yet to solve it.
};

/// All the groups that have one pace in this tick.
struct Pass {
    Pace pace{};
    int contacts_in_world = 0;  ///< As the tick began, as are the next two.
    int contacts = 0;
    int touches = 0;
};

/// Box2D's world and what we know of its bodies, as the guards below share them. It cannot move.
struct Engine {
    Engine();

    [[nodiscard]] Slot& slot_of(b2Fixture& fixture) { return slots[index_of(fixture)]; }
    BodyId take_slot();
    void free_slot(int index);

    /// The slot that has Box2D's body for this one: its host's, or else its own.
    [[nodiscard]] int carrier_of(int index) const {
        return slots[index].host < 0 ? index : slots[index].host;
    }
    /// Null unless it is welded.
    [[nodiscard]] Member* member_at(int index);
    [[nodiscard]] const Member* member_at(int index) const;
    [[nodiscard]] Motion motion_at(int index) const;

    /// The body whose `step_seconds` the contact's impulses are for.
    [[nodiscard]] const Slot& keeper_of(b2Contact& contact) const {
        const bool is_first = contact.GetFixtureA()->GetBody()->GetType() == b2_dynamicBody;
        return slots[index_of(is_first ? *contact.GetFixtureA() : *contact.GetFixtureB())];
    }

    /// In the world.
    [[nodiscard]] Vec2 anchor_of(const Tie& tie, int end) const;
    /// Whether Box2D has a joint for it on a body that is moving.
    [[nodiscard]] bool is_solved(const Tie& tie) const;
    /// Calls visit(index) for each loose body that Box2D's joint for the tie holds.
    template <class Visit>
    void for_each_loose_end(const Tie& tie, Visit visit) const {
        if (tie.joint == nullptr) {
            return;
        }
        for (b2Body* body : {tie.joint->GetBodyA(), tie.joint->GetBodyB()}) {
            if (body->GetType() == b2_dynamicBody) {
                visit(index_of(*body));
            }
        }
    }

    /// Has Box2D pair the parts that have come or moved.
    void find_new_contacts();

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
    std::vector<int> free_slots;
    std::uint64_t last_generation = 0;
    std::map<int, Weldment> weldments;  ///< By their slots.
    WorkMeter meter;                    ///< It is on only during a step.
    mutable double unpaid_work = 0;     ///< Of the queries while it was off.
    Contacts contacts{*this};
    b2World world{b2Vec2(0, 0)};
    std::vector<Tie> ties;
    bool have_ties_changed = false;  ///< Since the last step, as is the next.
    std::vector<BodyId> rewelded;    ///< Those that have gained or lost a weld.
    b2Body* ground = nullptr;  ///< What joints to the world hold. It has no slot and no parts.
    // The bodies of these are disabled.
    std::vector<BodyId> newcomers;
    std::deque<BodyId> waiting;  ///< For room.
    int steps = 0;
    Pace pace{};              ///< Of the pass that is being taken. It has no steps between ticks.
    bool has_parked = false;  ///< Some body may be parked just now.
    double last_seconds = 1;  ///< Of Box2D's last step.
    int costly_removals = 0;  ///< Of pinned or joined bodies, since the last step.
    double pairs_of_contacts = 0;  ///< Among a body's own, for each contact, as last counted.
    /// Gravity or a surface has changed, and the next check for calm may come before anything has
    /// moved.
    bool has_new_rules = false;
};

b2Body* create_body(Engine& engine, int index, b2BodyDef definition, const Motion& motion);
/// A part has no density: the mass comes from the pixels, not from the collider.
void add_part(b2Body& body, const b2PolygonShape& shape, std::uintptr_t name, Surface surface);
/// To remove a part, Box2D goes through all that are waiting to be paired, which pinned and untied
/// ones do until something moves. In a long run of removals this has it pair them early.
void keep_removal_cheap(Engine& engine);

/// The slots of loose bodies that touch, directly or through others, share a set.
DisjointSets touching_sets(const Engine& engine);
/// So do those that a joint holds together.
void join_tied(const Engine& engine, DisjointSets& sets);
/// By slot.
std::vector<int> touch_counts(const Engine& engine);

// Stepping.

/// Gives each slot its group and pace. The finest pass comes first.
std::vector<Pass> plan_passes(Engine& engine, double seconds);
/// Afterwards, the touches are those of each pass's last step.
void take_passes(Engine& engine, std::span<const Pass> passes, double seconds);
/// For a group that is hit while it waits for its pass. It takes the rest of this one instead.
void bring_into_pass(Engine& engine, int group);

/// Pays for the pairs that Box2D is about to find for the bodies that have just come.
void pay_for_new_parts(Engine& engine);
void pay_for_planning(Engine& engine);
void pay_for_step(Engine& engine, const Pass& pass);

// Joints.

/// Makes the ties match the joints, and leaves those that do already.
void tie_joints(Engine& engine, std::span<const std::optional<JointDefinition>> joints);
/// Before a step: gives Box2D the bodies and joints that the ties now need.
void make_joints(Engine& engine);
/// Gives each joined body the least mass and inertia with which its joints hold.
void weigh_chains(Engine& engine);
/// Once the bodies have been copied.
void copy_ties(const Engine& original, Engine& copy);
/// For a caller's body that is about to go.
void untie_from(Engine& engine, int index);
/// For a body of Box2D's that is about to be made anew. Its ties stay.
void release_ties_of(Engine& engine, const Slot& slot);
/// A joint between two loose bodies is scaled with the first.
void scale_joint_impulses(const Slot& slot, float ratio);
/// After each step.
void note_pulls(Engine& engine, double seconds);
/// After each tick, for the springs whose ends are welded so that neither can give.
void note_held_springs(Engine& engine, double seconds);

// Welds.

/// Makes anew the weldments whose welds or members have changed.
void reweld(Engine& engine);
/// The others stay as they are until the next step.
void remove_member(Engine& engine, int index);
/// Before each tick: a weldment takes up the momentum that its members have been given.
void share_velocities(Engine& engine);
/// Before each step: uneven lift and drag turn a weldment.
void tip_weldments(Engine& engine);
/// After each step.
void note_impulses_on_members(Engine& engine, double seconds);
/// For an impulse on a caller's body that Box2D's solver did not give.
void note_blow(Engine& engine, int index, const Pull& impulse, Vec2 point);
/// After each tick: gives each weld its pull and its impulse.
void note_weld_loads(Engine& engine, double seconds);

// The guards. Those that follow a step read Slot::before and the touches.

/// Takes back what has entered or jumped a pinned body.
void guard_barriers(Engine& engine);

/// Before the solver sees a lively blow on a row of bodies, passes it along from each to the next.
void pass_on_knock(Engine& engine, b2Contact& first);

/// Takes back the energy that a lively bounce has made.
void guard_energy(Engine& engine, double seconds);

/// Makes a light body heavier for as long as a heavy one squeezes it.
void guard_loads(Engine& engine);

/// Takes out of the world, to wait for room, what the solver is failing to part.
void find_stuck(Engine& engine);
/// Lets in the newcomers that are not buried in something, and some of those that wait.
void admit_waiting(Engine& engine);

/// Stops slow rolling, and puts to sleep what has come to rest.
void settle(Engine& engine, double seconds);
/// Freezes the still shards of large piles.
void freeze_still_shards(Engine& engine);
/// Thaws what is about to be struck, or has lost its support.
void thaw_disturbed(Engine& engine);
/// The body is loose and awake again, unless it is pinned.
void rouse(Engine& engine, Slot& slot);
/// For a body that has just come or is about to go: rouses all that it touches.
void rouse_neighbours(Engine& engine, const Slot& slot);

}  // namespace shatterbox
