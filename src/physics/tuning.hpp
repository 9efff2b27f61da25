#pragma once

namespace shatterbox {

/// The figures by which bodies in the plane are stepped and guarded. Lengths are in metres, speeds
/// in metres a second and masses in kilograms.
struct Tuning {
    // The solver.

    /// These are Box2D's own advice. More steps stiffen a group better than more iterations do.
    int velocity_iterations = 8;
    int position_iterations = 3;
    /// Debris that takes one step is soft either way, so it has fewer velocity iterations.
    int pile_iterations = 6;
    /// An impact under this speed does not bounce, so that things come to rest.
    double bounce_threshold = 1;
    /// Two things that meet under this speed are settling, and no impact is reported.
    double least_impact_speed = 0.7;
    /// Below this mass and this radius of gyration, the solver's float products overflow.
    double least_mass = 1e-6;
    double least_gyration = 1e-3;
    /// Box2D goes through all of a body's contacts to add one. A body with this many gets new ones
    /// only with parts that are within the distance.
    int swamped_contacts = 150;
    double swamped_distance = 0.05;

    // How many steps a group takes in a tick.

    /// No group takes more, however fast it is.
    int most_steps = 24;
    /// A fast group's steps times its contacts stay within this, which bounds the cost of a burst.
    int contacts_in_fast_steps = 60000;
    /// Box2D pairs every two parts whose next four steps may cross. Where bodies of `many_parts`
    /// have `intricate_parts` between them, each therefore moves at most this far in a step.
    double intricate_travel = 0.1;
    int many_parts = 6;
    int intricate_parts = 100;
    /// A tall stack buckles with fewer steps than this, and so does a heap that is coming to rest.
    int firm_steps = 4;
    /// This many whole objects in one group count as a stack.
    int least_stack = 6;
    /// A group under this speed is coming to rest.
    double slow_speed = 0.5;
    /// A chain stretches with fewer steps than this.
    int joint_steps = 8;
    /// A group's extra steps times its touches stay within these, which bounds their cost. The
    /// second is for a stack or a machine, where softness shows.
    int touches_in_settling_steps = 1000;
    int touches_in_structure_steps = 4000;
    /// This many contacts that do not touch cost as much as one that does.
    int contacts_per_touch = 8;
    /// Going through a large pile's contacts is slow, so it is looked over only this often.
    int ticks_between_regroupings = 8;
    /// Box2D's own margin finds all that a body can meet if it moves less than this in a tick.
    double foreseen_travel = 0.02;

    // Joints.

    /// A body between two joints has this share of the heaviest mass that it is joined to. A much
    /// lighter link would let them stretch without end. It has this share of the inertia of what it
    /// turns, too.
    float least_share_of_chain = 0.08F;
    /// Any joined body has this share, or Box2D's floats would lose it.
    float least_share_of_any = 1e-4F;
    /// A body that is held from more radii of gyration away is made harder to turn, or the solver
    /// would blow up.
    float longest_lever = 25;
    /// A shorter rope or spring has no direction that the solver can rely on.
    double shortest_line = 0.01;
    /// New joints bear nothing, so their load would drop and jerk them. For one tick, their group
    /// has this many iterations for each of them, within a total over its steps, joints and
    /// touches.
    int first_iterations_per_joint = 100;
    int first_iterations_in_all = 800000;
    /// In a loop of welds, each gives way to a torque as to a force on a lever of this length.
    double weld_lever = 0.1;
    /// The search for a loop's loads stops after this many visits to a weld. It goes on from there
    /// in the next tick.
    int weld_visits = 40000;

    // Bounces.

    /// A bounce that keeps a smaller share of its speed loses more than the solver can add to it.
    double lively_bounce = 0.4;
    /// A gain of this much upward speed in one step shows a bounce.
    double rebound_speed = 1;
    /// Joined things pass on a knock down to this speed, since they need not come to rest on it.
    double least_joined_knock = 0.05;
    /// A body that fills this share of the circle around it is knocked through its centre, as the
    /// disc that it stands for would be.
    double least_roundness = 0.88;
    /// One blow is passed on at most this many times, which bounds its cost in a crowd.
    int most_knocks = 256;

    // Light bodies under heavy ones.

    /// A squeezed body is given this share of the mass that presses on it.
    double share_of_load = 0.25;
    /// It passes on this share of that. With all of it, two would hold each other up for ever.
    double share_passed_on = 0.7;
    /// A mass is raised only by at least this factor, since each change unsettles the solver.
    double least_mass_change = 1.5;
    /// A body is squeezed once it has sunk this far, unless it is giving way at this speed.
    double sunk_depth = 0.003;
    double giving_way_speed = 0.3;

    // Pinned barriers.

    /// A corner may sink only this far into a barrier that is not thick. If it went further and
    /// broke off, it would come out on the far side.
    float most_sinking = 0.03F;
    float thick_barrier = 0.5F;
    /// A body that this many shifts do not free is taken back along its path, in so many halvings.
    int most_shifts = 4;
    int retrace_halvings = 7;

    // Overlaps.

    /// The solver clears an overlap of this depth by itself, so such a place counts as free.
    double free_depth = 0.004;
    /// From this depth, a body that is pushed opposite ways is locked.
    double locked_depth = 0.006;
    /// From this depth, a whole object is wedged.
    double wedged_depth = 0.02;
    /// A wedged body has this many ticks to work free. A locked one will not, so each of its ticks
    /// counts as `locked_rate`.
    int patience = 90;
    int locked_rate = 12;
    /// Two locked shards push each other along, which can stir a small heap for ever. They are
    /// parted once they have been awake for this many ticks.
    int restless_ticks = 600;
    /// A newcomer with over this share of its parts inside something is not left to the solver.
    double buried_share = 0.25;
    /// Room is sought in this many directions, from the nearest distance to the farthest, each
    /// `search_stride` times the last. The find is then brought nearer in so many halvings.
    int search_directions = 16;
    double nearest_search = 0.02;
    double farthest_search = 150;
    double search_stride = 1.25;
    int search_halvings = 4;
    /// The search goes up by only this share, because what is lifted must fall, and may break.
    double upward_share = 0.6;
    /// Bodies that this many queries do not place wait for the next tick.
    int queries_per_tick = 6000;
    /// A body that was moved is shown gliding. It keeps this share of the way each tick, until the
    /// rest is too short to see.
    double glide_kept = 0.8;
    double glide_end = 0.002;

    // Sleep.

    /// Bodies that touch or are joined sleep once all have kept under this speed and this many
    /// radians a second for so many ticks. These are Box2D's own figures.
    double quiet_speed = 0.0025;
    double quiet_spin = 0.035;
    int quiet_ticks = 30;
    /// Joined bodies also sleep after this long under this speed. Such a swing is too small to see.
    double calm_rig_speed = 0.08;
    int calm_rig_ticks = 120;
    /// A deep pile is never quiet. It sleeps if, between two checks, no more than the restless
    /// share of it moved the calm distance, and none of it the settling distance.
    int ticks_between_calm_checks = 30;
    double calm_distance = 0.012;
    double settling_distance = 0.08;
    double restless_share = 0.03;
    /// A pile of any size that has kept within the settling distance for this many checks is only
    /// rocking in place.
    int lingering_checks = 8;
    /// Fewer bodies than this may be starting to topple, however little they have moved.
    int smallest_pile = 8;
    /// Fewer shards under this speed only creep, as Box2D pushes at an overlap that it cannot undo.
    double creeping_speed = 0.002;
    /// Rolling under this speed meets this share of the weight, or it would rock for ever.
    double slow_rolling = 0.6;
    double rolling_resistance = 0.03;

    // Freezing.

    /// A group of this many moving bodies is costly enough for its still shards to freeze.
    int busy_bodies = 200;
    /// A shard is still once it has kept within this distance for so many ticks.
    double still_distance = 0.02;
    int still_ticks = 8;
    /// Looking for still shards more often would cost more than it saves.
    int ticks_between_freezes = 4;
    /// A shard with fewer touches may be starting to topple.
    int least_touches = 3;
    /// A touch bears a shard if at least this share of its push is upward.
    double least_upward_push = 0.3;
    /// Frozen shards have no contacts with each other, so those within this distance count as
    /// touching.
    double touching_distance = 0.008;
    /// What moves thaws as much mass as its momentum could bring to this speed.
    double stirring_speed = 0.5;
    /// A thawed shard at this speed, which two ticks of falling give, has lost its support.
    double slipping_speed = 0.3;
};

inline constexpr Tuning kTuning;

}  // namespace shatterbox
