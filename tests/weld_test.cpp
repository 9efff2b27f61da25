#include <gtest/gtest.h>

#include "formats/sprite_file.hpp"
#include "support/scenes.hpp"
#include "support/worlds.hpp"

namespace shatterbox {
namespace {

void expect_pull(const Rig& rig, std::size_t joint, Vec2 force, double torque) {
    const Pull pull = rig.world.pull_of(joint);
    const double tolerance = 0.02 + 0.005 * (glm::length(force) + std::abs(torque));
    EXPECT_NEAR(pull.force.x, force.x, tolerance) << joint;
    EXPECT_NEAR(pull.force.y, force.y, tolerance) << joint;
    EXPECT_NEAR(pull.torque, torque, tolerance) << joint;
}

TEST(Welds, ACantileverOfAnyLengthStaysLevelAndEachWeldCarriesWhatIsBeyondIt) {
    for (const int count : {1, 5, 200}) {
        for (const bool is_on_a_post : {false, true}) {
            Rig rig;
            const std::vector<BodyId> beam = rig.add_beam({0, 5}, count);
            const BodyId post = is_on_a_post ? rig.add({-0.5, 5}, {1, 1}, 1, true) : BodyId();
            const std::size_t root = rig.join(JointKind::Weld, beam[0], post, {0, 5});
            rig.run(60);
            EXPECT_NEAR(rig.world.motion(beam.back()).position.y, 5, 1e-4);
            EXPECT_FALSE(rig.world.awake(beam.back()));
            for (int beyond = 1; beyond <= count; ++beyond) {
                expect_pull(rig, beyond == count ? root : count - 1 - beyond, {0, 10 * beyond},
                            5.0 * beyond * beyond);
            }
            EXPECT_NEAR(rig.world.impulse_on(root) / Rig::kTickSeconds, 10 * count, 0.01);
        }
    }
}

TEST(Welds, ALoadOnAMemberIsFeltByThatMemberAndByTheWeldsAwakeOrAsleep) {
    Rig rig;
    const std::vector<BodyId> beam = rig.add_beam({0, 5}, 4);
    const std::size_t root = rig.join(JointKind::Weld, beam[0], {}, {0, 5});
    const BodyId load = rig.add({2.5, 5.6}, {0.4, 0.4}, 7);
    while (rig.world.impacts().empty()) {
        rig.run(1);
    }
    const Impact impact = rig.world.impacts()[0];
    const int side = impact.bodies[0] == load ? 1 : 0;
    EXPECT_EQ(impact.bodies[side], beam[2]);
    EXPECT_NEAR(impact.motions[side].position.x, 2.5, 1e-5);
    EXPECT_NEAR(impact.normal.y, side == 0 ? 1 : -1, 1e-5);
    EXPECT_NEAR(rig.world.impulse_on(root), 7 * impact.speed + 110 * Rig::kTickSeconds, 1.5);
    for (const int ticks : {15, 100}) {
        rig.run(ticks);
        EXPECT_EQ(rig.world.awake(load), ticks == 15);
        EXPECT_NEAR(rig.push_on(beam[2]).y, -70, 0.2);
        EXPECT_EQ(rig.push_on(beam[1]), Vec2(0));
        EXPECT_EQ(rig.world.pressures_on(load).at(0).other, beam[2]);
        expect_pull(rig, root, {0, 110}, 80 + 70 * 2.5);
        expect_pull(rig, 2, {0, 10}, 5);
        EXPECT_NEAR(rig.world.impulse_on(root) / Rig::kTickSeconds, 110, 0.5);
    }
}

TEST(Welds, ALooseBeamOnTwoSupportsBendsAsStaticsSays) {
    Rig rig;
    const std::vector<BodyId> beam = rig.add_beam({0, 1.1}, 6);
    rig.add({0.5, 0.5}, {0.02, 1}, 1, true);
    rig.add({5.5, 0.5}, {0.02, 1}, 1, true);
    rig.run(120);
    ASSERT_FALSE(rig.world.awake(beam[0]));
    EXPECT_NEAR(rig.push_on(beam[0]).y, 30, 0.2);
    EXPECT_NEAR(rig.world.pull_of(2).force.y, 0, 0.2);
    EXPECT_NEAR(rig.world.pull_of(2).torque, 30 * 1.5 - 30 * 2.5, 0.5);
}

TEST(Welds, ALoopSharesItsLoadAndEachMemberIsInBalance) {
    Rig rig;
    const std::vector<BodyId> beam = rig.add_beam({0, 5}, 6);
    const std::size_t left = rig.join(JointKind::Weld, beam[0], {}, {0, 5});
    const std::size_t right = rig.join(JointKind::Weld, beam[5], {}, {6, 5});
    rig.run(2);
    // Seven equal welds, at 0 to 6 m, bear the least when their mean torque is nothing.
    expect_pull(rig, left, {0, 30}, 25);
    expect_pull(rig, right, {0, 30}, -25);
    expect_pull(rig, 2, {0, 0}, -20);
    rig.joints[right].reset();
    rig.run(1);
    expect_pull(rig, left, {0, 60}, 180);
    EXPECT_NEAR(rig.world.motion(beam[5]).position.y, 5, 1e-5);
}

TEST(Welds, CarryNothingInAFallAndThePullOfASpin) {
    Rig rig;
    const std::vector<BodyId> beam = rig.add_beam({0, 5}, 2);
    rig.run(10);
    expect_pull(rig, 0, {0, 0}, 0);
    for (const BodyId box : beam) {
        const Motion now = rig.world.motion(box);
        rig.world.set_velocity(
            box, now.velocity + perpendicular(now.position - Vec2(1, now.position.y)) * 4.0, 4);
    }
    rig.run(20);
    const Motion outer = rig.world.motion(beam[1]);
    EXPECT_NEAR(outer.spin, 4, 1e-3);
    expect_pull(rig, 0, direction(outer.angle) * -8.0, 0);
}

TEST(Welds, PassOnWhatHangsFromAMember) {
    Rig rig;
    const std::vector<BodyId> beam = rig.add_beam({0, 5}, 3);
    const std::size_t root = rig.join(JointKind::Weld, beam[0], {}, {0, 5});
    const std::size_t hinge =
        rig.join(JointKind::Hinge, rig.add({2.5, 4.5}, {0.2, 1}, 4), beam[2], {2.5, 5});
    for (const int ticks : {2, 200}) {
        rig.run(ticks);
        expect_pull(rig, hinge, {0, 40}, 0);
        expect_pull(rig, root, {0, 70}, 45 + 100);
    }
}

TEST(Welds, WhatIsBeyondALostWeldOrMemberFallsAsOneAndSoDoesACopy) {
    for (const bool loses_member : {false, true}) {
        Rig rig;
        const std::vector<BodyId> beam = rig.add_beam({0, 5}, 6);
        rig.join(JointKind::Weld, beam[0], {}, {0, 5});
        rig.run(5);
        rig.joints[2].reset();
        if (loses_member) {
            rig.world.destroy(beam[2]);
            rig.joints[1].reset();
        }
        Rig copy(rig);
        for (Rig* each : {&rig, &copy}) {
            each->run(30);
            EXPECT_NEAR(each->world.motion(beam[1]).position.y, 5, 1e-5);
            const Vec2 first = each->world.motion(beam[3]).position;
            EXPECT_NEAR(first.y, 5 - 1.25, 0.05);
            EXPECT_LT(glm::distance(each->world.motion(beam[5]).position, first + Vec2(2, 0)),
                      1e-4);
        }
    }
}

TEST(Welds, AHingeLetsThroughOnlyTheMemberThatItHolds) {
    Rig rig;
    const std::vector<BodyId> beam = rig.add_beam({0, 5}, 3);
    rig.join(JointKind::Weld, beam[0], {}, {0, 5});
    const BodyId stop = rig.add({1.5, 4.7}, {0.2, 0.2}, 1);
    const BodyId frame = rig.add({1.5, 4.5}, {0.1, 0.1}, 1);
    rig.join(JointKind::Weld, stop, frame, {1.5, 4.6});
    const BodyId lever = rig.add({1.5, 4.85}, {2, 0.1}, 1);
    rig.join(JointKind::Weld, frame, beam[0], {0.5, 5});
    rig.join(JointKind::Hinge, lever, beam[0], {0.6, 4.85});
    rig.run(90);
    EXPECT_NEAR(rig.world.motion(lever).angle, 0, 0.01);
    EXPECT_LT(rig.push_on(stop).y, -5);
}

TEST(Welds, ABalloonWeldedToOneEndLiftsThatEnd) {
    Rig rig;
    BodyDefinition balloon = Rig::box({1, 0}, {1, 1}, 1);
    balloon.weight = -1;
    const BodyId lifter = rig.world.create(balloon);
    rig.join(JointKind::Weld, lifter, rig.add({0, 0}, {1, 1}, 1), {0.5, 0});
    rig.run(6);
    EXPECT_NEAR(rig.world.motion(lifter).spin, 0.1 * 10 / (0.5 + 1.0 / 3), 0.02);
}

/// Planks of 1 m from a wall at x = 1, each welded to the last.
Scene welded_planks(int count) {
    Scene scene = scene_of({});
    for (int i = 0; i < count; ++i) {
        SceneObject& plank = scene.objects.emplace_back(
            placed(load_sprite("builtin:box:50x10:#c08040"), {1.5 + i, 7}, 0.2));
        plank.name = "plank" + std::to_string(i);
        scene.joints.push_back({JointKind::Weld,
                                {plank.name, i > 0 ? scene.objects[i - 1].name : ""},
                                {Vec2(1 + i, 7), Vec2(1 + i, 7)}});
    }
    return scene;
}

TEST(Welds, ABeamIsRigidBesideABurstOfShardsAndPartsWhereAPlankIsCut) {
    Scene scene = welded_planks(8);
    scene.objects.push_back(placed(square_sprite(200), {13, 2}, 3));
    Simulation simulation(scene, {{Setting::Shards, 400}});
    const auto height = [&](int object) {
        const Stage& stage = simulation.stage();
        return stage.pieces()[stage.find_whole(object).value_or(-1)].motion.position.y;
    };
    ASSERT_TRUE(simulation.apply(ShatterAction{{13, 2}}));
    run_ticks(simulation, 30);
    EXPECT_NEAR(height(7), 7, 1e-4);
    ASSERT_TRUE(simulation.apply(SliceAction{{5.5, 6}, {5.5, 8}}));
    run_ticks(simulation, 40);
    EXPECT_NEAR(height(3), 7, 1e-4);
    EXPECT_LT(height(7), 6);
    ASSERT_TRUE(simulation.apply(UndoAction{}));
    run_ticks(simulation, 10);
    EXPECT_NEAR(height(7), 7, 1e-4);
}

TEST(Welds, OneInABeamSnapsOnlyUnderMoreThanItsStrength) {
    for (const double share : {0.97, 1.03}) {
        Scene scene = welded_planks(6);
        const Simulation weighed(scene, {});
        const Object& plank = weighed.stage().objects()[0];
        scene.joints[2].strength = share * 4 * plank.mass_of(*plank.whole()) *
                                   weighed.stage().settings()[Setting::Gravity];
        Simulation simulation(scene, {});
        run_ticks(simulation, 30);
        EXPECT_EQ(simulation.stage().joints()[2].broken, share < 1);
        EXPECT_NEAR(simulation.stage().pieces()[1].motion.position.y, 7, 1e-4);
        EXPECT_EQ(simulation.stage().pieces()[5].motion.position.y < 6.5, share < 1);
    }
}

}  // namespace
}  // namespace shatterbox
