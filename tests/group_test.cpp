#include <gtest/gtest.h>

#include "formats/sprite_file.hpp"
#include "support/scenes.hpp"
#include "support/worlds.hpp"

namespace shatterbox {
namespace {

/// Links of 30 cm and 50 g that hang from (0, 20), with a weight at the end. Its hinges come first.
BodyId hang_chain(Rig& rig, int links, double kilograms) {
    BodyId above;
    for (int i = 0; i <= links; ++i) {
        const BodyId link = rig.add({0, 19.85 - 0.3 * i}, {i < links ? 0.05 : 0.3, 0.3},
                                    i < links ? 0.05 : kilograms);
        rig.join(JointKind::Hinge, link, above, {0, 20 - 0.3 * i});
        above = link;
    }
    return above;
}

TEST(Groups, DebrisElsewhereChangesNothingInAMachineOrAStack) {
    const auto outcome = [](int shards) {
        Rig rig;
        rig.add_floor();
        const BodyId weight = hang_chain(rig, 12, 20);
        rig.world.set_velocity(weight, {2, 0}, 0);
        BodyId top;
        for (int i = 0; i < 15; ++i) {
            top = rig.add({10 + 0.005 * (i % 3), 0.2 + 0.4 * i}, Vec2(0.4), 1);
        }
        rig.add_debris({-30, 1}, shards);
        rig.run(60);
        return std::array{rig.world.motion(weight).position, rig.world.motion(top).position};
    };
    const std::array alone = outcome(0);
    const std::array beside_debris = outcome(500);
    EXPECT_LT(glm::distance(alone[0], beside_debris[0]), 1e-3);
    EXPECT_LT(glm::distance(alone[1], beside_debris[1]), 1e-3);
}

TEST(Groups, PressuresAndPullsAreInNewtonsAtEveryPace) {
    Rig rig;
    const BodyId floor = rig.add_floor();
    hang_chain(rig, 3, 2);
    const BodyId lower = rig.add({10, 0.5}, Vec2(1), 3);
    const BodyId upper = rig.add({10, 1.25}, Vec2(0.5), 2);
    const BodyId shard = rig.add_debris({-10, 0}, 1)[0];
    BodyDefinition bullet = Rig::box({30, 500}, Vec2(0.1), 1);
    bullet.motion.velocity.x = 140;
    const BodyId flying = rig.world.create(bullet);
    const auto expect_statics = [&](const Rig& each) {
        EXPECT_NEAR(each.world.pull_of(0).force.y, 21.5, 0.1);
        EXPECT_NEAR(each.push_on(upper).y, 20, 0.1);
        EXPECT_NEAR(each.push_on(lower).y, 30, 0.1);
        EXPECT_NEAR(each.push_on(shard).y, 0.1, 0.001);
        EXPECT_NEAR(each.push_on(floor).y, -50.1, 0.2);
    };
    for (const int ticks : {20, 160}) {
        rig.run(ticks);
        EXPECT_EQ(rig.world.awake(lower), ticks == 20);
        expect_statics(rig);
        Rig copy(rig);
        expect_statics(copy);
        copy.world.set_velocity(lower, {}, 0);
        copy.run(1);
        expect_statics(copy);
    }
    EXPECT_NEAR(rig.world.motion(flying).position.x, 30 + 140 * 3, 0.01);
}

TEST(Groups, WhatMeetsAGroupOfAnotherPaceKeepsItsMomentumAndDoesNotPassThrough) {
    for (int seed = 0; seed < 10; ++seed) {
        Rig rig;
        rig.world.set_gravity(0);
        // The second is struck into the third within one tick, which nothing foresees.
        std::vector<BodyId> boxes;
        for (const auto& [x, speed] : {std::pair(-0.37 * seed - 3, 100.0), {0, 0}, {0.9, -0.6}}) {
            BodyDefinition box = Rig::box({x, 0}, Vec2(0.5), 1);
            box.motion.velocity.x = speed;
            box.max_travel = 0.2;
            boxes.push_back(rig.world.create(box));
        }
        rig.run(10);
        double momentum = 0;
        for (const BodyId box : boxes) {
            momentum += rig.world.motion(box).velocity.x;
        }
        EXPECT_NEAR(momentum, 99.4, 0.01) << seed;
        EXPECT_GT(rig.world.motion(boxes[2]).position.x, rig.world.motion(boxes[1]).position.x);
        EXPECT_GT(rig.world.motion(boxes[2]).velocity.x, 20) << seed;
    }
}

TEST(Groups, AFewShardsDoNotFreezeBecauseOfAPileElsewhere) {
    Rig rig;
    rig.add_floor();
    const auto frozen_beside = [&](const std::vector<BodyId>& shards) {
        return std::ranges::count_if(shards, [&](BodyId shard) {
            return std::ranges::any_of(rig.world.pressures_on(shard), [](const Pressure& each) {
                return each.is_fixed && each.other.slot > 0;
            });
        });
    };
    const std::vector<BodyId> few = rig.add_debris({30, 0}, 60);
    const std::vector<BodyId> pile = rig.add_debris({-30, 0}, 400);
    std::ptrdiff_t in_pile = 0;
    for (int tick = 0; tick < 60; ++tick) {
        rig.run(1);
        ASSERT_EQ(frozen_beside(few), 0);
        in_pile += frozen_beside(pile);
    }
    EXPECT_GT(in_pile, 0);
}

TEST(Chains, OneThatHangsStillNeverPullsHarderThanItsWeight) {
    for (const int links : {2, 10, 30}) {
        for (const double kilograms : {0.5, 8.0, 500.0}) {
            Rig rig;
            hang_chain(rig, links, kilograms);
            const double weight = (0.05 * links + kilograms) * Rig::kGravity;
            for (int tick = 0; tick < 40; ++tick) {
                if (tick == 20) {
                    rig.world = World(rig.world);
                }
                rig.run(1);
                ASSERT_LT(rig.world.impulse_on(0) / Rig::kTickSeconds, 1.05 * weight)
                    << links << " " << kilograms << " " << tick;
            }
            EXPECT_NEAR(rig.world.pull_of(0).force.y, weight, 0.02 * weight);
        }
    }
}

/// Balls that hang side by side. The first `swung` come in from the left at that speed.
Scene cradle_of(int balls, int swung, double speed, double size) {
    Scene scene = scene_of({}, {{Setting::Bounce, 1}, {Setting::Friction, 0}});
    const auto disc = load_sprite("builtin:disc:160x160:#4080c0");
    for (int i = 0; i < balls; ++i) {
        const Vec2 at(5 + size * i, 4);
        SceneObject& ball = scene.objects.emplace_back(placed(disc, at, size));
        ball.name = "ball" + std::to_string(i);
        ball.velocity.x = i < swung ? speed : 0;
        scene.joints.push_back({JointKind::Rope, {ball.name, ""}, {at, at + Vec2(0, 4)}});
    }
    return scene;
}

TEST(Knocks, AsManyBallsLeaveACradleAsCameIn) {
    for (const int balls : {3, 5, 9}) {
        for (const int swung : {1, 2}) {
            for (const auto& [speed, size] : {std::pair(0.5, 0.3), {3, 0.5}, {6, 1}}) {
                Simulation simulation(cradle_of(balls, swung, speed, size), {});
                run_ticks(simulation, 8);
                for (int i = 0; i < balls; ++i) {
                    EXPECT_NEAR(simulation.stage().pieces()[i].motion.velocity.x,
                                i < balls - swung ? 0 : speed, 0.1 * speed)
                        << balls << " " << swung << " " << speed << " " << i;
                }
            }
        }
    }
}

TEST(Debris, WhatWouldRockForEverSleepsAndWhatSlidesSlowlyDoesNot) {
    Rig rig;
    rig.add_floor();
    // Nothing slows either of these, since they have no friction.
    BodyDefinition shard = Rig::box({0, 0.05}, Vec2(0.1), 1);
    shard.is_shard = true;
    shard.surface.friction = 0;
    shard.motion.velocity.x = 0.05;
    const BodyId sliding = rig.world.create(shard);
    for (const double side : {-1, 1}) {
        BodyDefinition slope = Rig::box({-5 + side, 1}, {2, 0.2}, 1, true);
        slope.motion.angle = 0.002 * side;
        rig.world.create(slope);
    }
    shard.motion = {{-5, 1.15}, 0, {0.02, 0}};
    const BodyId rocking = rig.world.create(shard);
    rig.run(400);
    EXPECT_TRUE(rig.world.awake(sliding));
    EXPECT_FALSE(rig.world.awake(rocking));
}

TEST(Debris, AllOfABurstSleepsAndNoneOfItLiesInTheFloor) {
    for (int seed = 1; seed <= 10; ++seed) {
        SceneObject square = object_of(square_sprite(256));
        square.pinned = true;
        Simulation simulation(scene_of({square}), {{Setting::Seed, seed}, {Setting::Burst, 20}});
        ASSERT_TRUE(simulation.apply(ShatterAction{kMiddle, 2}));
        run_ticks(simulation, 1500);
        EXPECT_FALSE(simulation.in_motion()) << seed;
        for (const Piece& piece : simulation.stage().pieces()) {
            EXPECT_GT(piece.world_bounds().min.y, -0.01) << seed;
        }
    }
}

}  // namespace
}  // namespace shatterbox
