// What loads and blows break, with the `stress` setting.

#include <gtest/gtest.h>

#include "formats/scene_file.hpp"
#include "formats/shared_level.hpp"
#include "formats/sprite_file.hpp"
#include "platform/embedded.hpp"
#include "sim/steady_loads.hpp"
#include "support/masks.hpp"
#include "support/monkey.hpp"
#include "support/structures.hpp"

namespace shatterbox {
namespace {

class Stressed : public testing::TestWithParam<int> {
protected:
    [[nodiscard]] static Simulation with(std::vector<SceneObject> objects,
                                         const Settings& changes = {}) {
        return {scene_of(std::move(objects), play_seeded(GetParam(), changes)), {}};
    }
    /// From 0 to 1 over the seeds, so that each tries other sizes too.
    [[nodiscard]] static double spread() { return (GetParam() - 1) / 9.0; }

    [[nodiscard]] static std::vector<SceneObject> stone_over_teapot(double drop) {
        return {builtin_on({8, 0}, "teapot", 1.8, "ceramic"),
                block_on({8 + 0.1 * spread(), 1.8 + drop}, {4, 2.5}, "stone")};
    }
};

TEST(Stress, ADroppedGobletLosesItsStem) {
    int bowls_left = 0;
    for (int seed = 1; seed <= 10; ++seed) {
        SceneObject goblet = builtin_on({8, 0.65 + 0.06 * seed}, "goblet", 2, "glass");
        goblet.angle = 10 + 2.5 * seed;
        Simulation simulation(scene_of({goblet}, play_seeded(seed)), {});
        const Stage& stage = simulation.stage();
        while (stage.find_whole(0) && stage.tick() < 120) {
            simulation.step();
        }
        const Piece& bowl = *by_size(stage)[0];
        EXPECT_GT(share_of(stage, bowl), 0.7) << seed;
        run_ticks(simulation, 150);
        EXPECT_LT(by_size(stage)[0]->shape->box.max.y, 0.85 * goblet.sprite->size().y) << seed;
        bowls_left += share_of(stage, *by_size(stage)[0]) > 0.55 ? 1 : 0;
    }
    EXPECT_GE(bowls_left, 8) << "The bowl lands too, and now and then cracks in two";
}

TEST_P(Stressed, ABallPunchesThroughAWall) {
    Simulation simulation = with({block_on({9, 0}, {0.3 + 0.2 * spread(), 6}, "stone")});
    run_ticks(simulation, 5);
    simulation.apply(ThrowAction{load_sprite("builtin:ball"), {7, 3}, {22, 0}, 0.3, 60});
    run_ticks(simulation, 15);
    const Stage& stage = simulation.stage();
    const Motion& ball = by_size(stage, 1)[0]->motion;
    EXPECT_GT(ball.position.x, 10.5);
    EXPECT_GT(ball.velocity.x, 10);
    EXPECT_LT(ball.velocity.x, 21);
    EXPECT_GT(share_of(stage, *by_size(stage)[0]) + share_of(stage, *by_size(stage)[1]), 0.5);
}

TEST_P(Stressed, ABlowCracksOnlyAsFarAsItCan) {
    const auto left_after = [](double speed) {
        Simulation simulation = with({pinned_down(block_on({11, 0}, {4, 6}, "stone"))});
        simulation.apply(
            ThrowAction{load_sprite("builtin:ball"), {8.5, 2 + 2 * spread()}, {speed, 0}, 0.3, 30});
        run_ticks(simulation, 40);
        return share_of(simulation.stage(), *by_size(simulation.stage())[0]);
    };
    EXPECT_EQ(left_after(3), 1);
    const double slow = left_after(10);
    const double fast = left_after(30);
    EXPECT_LT(slow, 1);
    EXPECT_LT(fast, slow);
    EXPECT_GT(fast, 0.6);
}

TEST_P(Stressed, AShelfSnapsUnderItsLoadAndBearsALighterOne) {
    Simulation laden = with(loaded_beam(8 + 4 * spread(), 0.1, "glass", 700, 100));
    run_ticks(laden, 120);
    EXPECT_LT(share_of(laden.stage(), *by_size(laden.stage())[0]), 0.6);
    EXPECT_LT(by_size(laden.stage(), 3)[0]->motion.position.y, 0.5);
    Simulation light = with(loaded_beam(8 + 4 * spread(), 0.1, "glass", 0.5, 100));
    run_ticks(light, 120);
    EXPECT_TRUE(is_unharmed(light.stage()));
}

TEST_P(Stressed, APinnedShelfSnapsBetweenItsBrackets) {
    std::vector<SceneObject> objects{pinned_down(block_on({8, 3}, {6, 0.2}, "glass")),
                                     block_on({7.5 + spread(), 3.2}, {1, 1}, "metal")};
    Simulation simulation = with(objects);
    run_ticks(simulation, 150);
    EXPECT_LT(by_size(simulation.stage(), 1)[0]->motion.position.y, 1.5);
}

TEST_P(Stressed, APlankThatLiesFlatBearsAGreatLoad) {
    Simulation simulation = with(
        {block_on({8, 0}, {6, 0.2}, "glass"), block_on({7 + 2 * spread(), 0.2}, {1, 2}, "metal")});
    run_ticks(simulation, 90);
    EXPECT_TRUE(is_unharmed(simulation.stage()));
}

TEST(Stress, AColumnThatIsCutHalfThroughFallsTowardTheCut) {
    int toward = 0;
    for (int seed = 1; seed <= 10; ++seed) {
        const double width = 0.64 + 0.066 * seed;
        const double side = seed % 2 == 0 ? 1 : -1;
        const ShatterAction bite{
            {8 + side * (width / 2 - 0.02), 1}, 1, {{Setting::Reach, width / 2}}};
        for (const Action& cut : {Action(SliceAction{{8 + 2 * side, 1}, {8, 1}}), Action(bite)}) {
            SceneObject column = block_on({8, 0}, {width, 6.5}, "stone");
            column.pinned = seed % 3 == 0;
            Simulation simulation(scene_of({column}, play_seeded(seed)), {});
            run_ticks(simulation, 3 * (seed - 1));
            simulation.apply(cut);
            run_ticks(simulation, 330);
            const Vec2 centre = centre_of_mass(simulation.stage());
            EXPECT_LT(centre.y, 1.6) << seed << " " << cut.index();
            toward += (centre.x - 8) * side > 0.5 ? 1 : 0;
        }
    }
    EXPECT_GE(toward, 18) << "About one in a hundred slips off its stump and falls backward";
}

TEST_P(Stressed, ASmallHoleInTheMiddleOfAWideThingLeavesItStanding) {
    Simulation simulation = with({pinned_down(block_on({8, 0}, {2, 9}, "stone")),
                                  pinned_down(builtin_on({12.5, 0}, "goblet", 7, "stone"))});
    run_ticks(simulation, 10);
    for (const Vec2 aim : {Vec2(8, 1 + 3 * spread()), Vec2(12.5, 4.6 + spread())}) {
        ASSERT_TRUE(simulation.apply(ShatterAction{aim, 1, {{Setting::Reach, 0.35}}}));
    }
    run_ticks(simulation, 180);
    for (const int object : {0, 1}) {
        const Piece& rest = *by_size(simulation.stage(), object)[0];
        EXPECT_TRUE(rest.pinned) << object;
        EXPECT_GT(share_of(simulation.stage(), rest), 0.95) << object;
    }
}

TEST_P(Stressed, ATreeStandsWhenItLosesALimb) {
    const Pixel size(300, 300);
    const RunMask tee =
        mask_where(size, [](Vec2 p) { return std::abs(p.x - 150) < 10 || p.y < 50; });
    Simulation simulation = with({pinned_down(placed(sprite_of(painted(size, tee)), {8, 4}, 8))});
    run_ticks(simulation, 10);
    simulation.apply(ShatterAction{
        {GetParam() % 2 == 0 ? 4.5 : 11.5, 7.3}, 1, {{Setting::Reach, 0.7 + 0.2 * spread()}}});
    run_ticks(simulation, 120);
    const Piece& rest = *by_size(simulation.stage())[0];
    EXPECT_TRUE(rest.pinned);
    EXPECT_GT(share_of(simulation.stage(), rest), 0.8);
}

TEST_P(Stressed, AColumnWithANickStands) {
    Simulation simulation = with({block_on({8, 0}, {1, 6}, "stone")});
    simulation.apply(SliceAction{{7, 1 + spread()}, {7.65, 1 + spread()}});
    run_ticks(simulation, 180);
    EXPECT_EQ(simulation.stage().pieces().size(), 1U);
}

TEST_P(Stressed, StoneCrushesChinaAndDoesNotRestOnItsShards) {
    for (const double drop : {0.0, 0.15}) {
        Simulation simulation = with(stone_over_teapot(drop));
        run_ticks(simulation, 300);
        const Stage& stage = simulation.stage();
        EXPECT_LT(share_of(stage, *by_size(stage)[0]), 2.0 / 3) << drop;
        ASSERT_TRUE(stage.find_whole(1)) << drop;
        EXPECT_LT(by_size(stage, 1)[0]->world_bounds().min.y, 0.4) << drop;
    }
}

TEST_P(Stressed, ChinaDoesNotBreakStone) {
    SceneObject teapot = builtin_on({8, 1}, "teapot", 1.8, "ceramic");
    teapot.velocity = {0, -10 - 10 * spread()};
    Simulation simulation = with({teapot, block_on({8, 0}, {2, 0.6}, "stone")});
    run_ticks(simulation, 60);
    EXPECT_FALSE(simulation.stage().find_whole(0));
    EXPECT_TRUE(is_unharmed(simulation.stage(), 1));
}

TEST_P(Stressed, ABlastTakesTheCornerOffAWall) {
    SceneObject wall = block_on({8, 0}, {12, 6}, "stone");
    wall.pinned = GetParam() % 2 == 0;
    Simulation simulation = with({wall});
    simulation.step();
    simulation.apply(BlastAction{{13.9, 5.9}, 0.5, 20});
    run_ticks(simulation, 90);
    const Piece& rest = *by_size(simulation.stage())[0];
    EXPECT_GT(share_of(simulation.stage(), rest), 0.98);
    EXPECT_EQ(rest.pinned, wall.pinned);
    EXPECT_LT(glm::distance(rest.motion.position, wall.centre), 0.1);
    EXPECT_FALSE(simulation.stage().hit_test({13.9, 5.9}));
}

TEST_P(Stressed, AKegThatFallsFromTheCeilingGoesOff) {
    const double height = 0.3 + 1.5 * spread();
    SceneObject keg = builtin_on({8, 9 - height}, "keg", height, "explosive");
    keg.angle = 9 * GetParam();
    Simulation simulation = with({keg});
    run_ticks(simulation, 100);
    EXPECT_TRUE(simulation.stage().objects()[0].charge.is_spent);
}

TEST_P(Stressed, WithoutTheSettingTheRuleOfSpeedHolds) {
    const Settings without{{Setting::Stress, kUnset}};
    Simulation laden = with(stone_over_teapot(0.15), without);
    run_ticks(laden, 90);
    EXPECT_TRUE(is_unharmed(laden.stage()));
    EXPECT_EQ(tension_in(laden.stage(), laden.stage().pieces()[0]), 0);
    Simulation blasted = with({pinned_down(block_on({8, 0}, {12, 6}, "stone"))}, without);
    blasted.apply(BlastAction{{13.9, 5.9}, 0.5, 20});
    EXPECT_LT(share_of(blasted.stage(), *by_size(blasted.stage())[0]), 0.6);
}

TEST_P(Stressed, StrengthMultipliesWhatAPieceBears) {
    const auto tension_at = [](double strength) {
        Simulation simulation =
            with(loaded_beam(3, 0.4, "wood", 50), {{Setting::Strength, strength}});
        run_ticks(simulation, 50);
        return tension_in(simulation.stage(), simulation.stage().pieces()[0]);
    };
    const double strength = 2 + 20 * spread();
    EXPECT_NEAR(tension_at(1) / tension_at(strength), strength, 0.05 * strength);
}

TEST_P(Stressed, AnyPictureBearsItsOwnWeightAsItIsPlaced) {
    // A heavy head on a thin neck, with a long thin arm, on a broad foot.
    const Pixel size(240, 300);
    const double neck = 2 + 4 * spread();
    const RunMask absurd = mask_where(size, [&](Vec2 p) {
        return p.y > 285 || std::abs(p.x - 120) < neck || glm::distance(p, Vec2(120, 60)) < 60 ||
               std::abs(p.y - 170) < neck / 2 || glm::distance(p, Vec2(225, 170)) < 15;
    });
    for (const RunMask& mask : {absurd, random_mask(GetParam())}) {
        for (const double strength : {0.01, 1.0}) {
            const Pixel its_size = &mask == &absurd ? size : box_of(mask).max;
            SceneObject picture = placed(sprite_of(painted(its_size, mask)), {8, 4}, 8);
            picture.material = material_named(GetParam() % 2 == 0 ? "stone" : "none");
            picture.pinned = mask != absurd || GetParam() % 3 == 0;
            Simulation simulation = with({picture}, {{Setting::Strength, strength}});
            run_ticks(simulation, 90);
            EXPECT_TRUE(is_unharmed(simulation.stage())) << strength;
            EXPECT_LE(tension_in(simulation.stage(), simulation.stage().pieces()[0]), 0.6);
        }
    }
}

TEST_P(Stressed, APictureWithNoMaterialStandsAFallUntilItIsDamaged) {
    for (const bool is_cracked : {false, true}) {
        SceneObject picture = block_on({8, 6}, {4, 0.6}, "none");
        picture.angle = 3 * GetParam();
        Simulation simulation = with({picture});
        if (is_cracked) {
            simulation.apply(ShatterAction{picture.centre, 1, {{Setting::Power, 0.1}}});
        }
        run_ticks(simulation, 150);
        EXPECT_EQ(simulation.stage().pieces().size() > 1, is_cracked);
    }
}

TEST_P(Stressed, WhatTopplesAsItIsPlacedStaysWholeButNotWhatIsKnockedOver) {
    SceneObject leaning = block_on({8, 0.05}, {0.3, 5}, GetParam() % 2 == 0 ? "stone" : "glass");
    leaning.angle = 6 + 4 * spread();
    Simulation by_itself = with({leaning});
    run_ticks(by_itself, 240);
    EXPECT_LT(centre_of_mass(by_itself.stage()).y, 0.3);
    EXPECT_TRUE(is_unharmed(by_itself.stage()));

    leaning.angle = 0;
    Simulation knocked = with({leaning});
    run_ticks(knocked, 10);
    const Object& post = knocked.stage().objects()[0];
    knocked.apply(ThrowAction{
        load_sprite("builtin:ball"), {7.5, 4.8}, {2, 0}, 0.3, post.mass_of(*post.whole()) / 4});
    run_ticks(knocked, 300);
    EXPECT_FALSE(knocked.stage().find_whole(0));
}

TEST_P(Stressed, ASlowFailureGivesWarning) {
    Simulation simulation = with(loaded_beam(3, 0.6, "stone", 340 + 60 * spread()));
    const Stage& stage = simulation.stage();
    int warned_for = 0;
    int falls_of_grit = 0;
    for (int tick = 0; tick < 300 && stage.find_whole(0); ++tick) {
        simulation.step();
        warned_for += is_unharmed(stage) ? 0 : 1;
        falls_of_grit += static_cast<int>(
            std::ranges::count(simulation.take_events(), Event::Kind::Crack, &Event::kind));
        ASSERT_TRUE(simulation.in_motion());
    }
    EXPECT_FALSE(stage.find_whole(0));
    EXPECT_GE(warned_for, 15);
    EXPECT_GE(falls_of_grit, 1);
}

TEST_P(Stressed, ABuiltInStructureComesDownInSlabsAndThenRests) {
    const Demolition demolition = demolitions()[GetParam() % demolitions().size()];
    Scene scene = scene_of(demolition, GetParam());
    scene.work_limits = kSharedPlay;  // A shared level must be able to afford a collapse.
    Session session(std::move(scene), {});
    const Stage& stage = session.stage();
    const double height = centre_of_mass(stage).y;
    while (stage.tick() < 150 || (session.simulation().in_motion() && stage.tick() < 2400)) {
        session.advance();
    }
    EXPECT_EQ(stage.halt_cause(), std::nullopt);
    EXPECT_FALSE(session.simulation().in_motion());
    EXPECT_EQ(fault_in(stage), std::nullopt);
    EXPECT_LT(centre_of_mass(stage).y, 0.92 * height);
    EXPECT_GE(std::ranges::count_if(stage.pieces(),
                                    [&](const Piece& piece) {
                                        return piece.in_plane() && !piece.pinned &&
                                               stage.size_of(piece) > 0.8;
                                    }),
              3);
}

TEST_P(Stressed, ACollapseReplaysToTheSameHash) {
    Session session(scene_of({block_on({8, 0}, {1, 7}, "stone")}, play_seeded(GetParam())), {});
    for (int tick = 0; tick < 340; ++tick) {  // It passes a checkpoint while it falls.
        session.advance();
        if (tick == 190) {
            session.act(SliceAction{{7, 1}, {8.05, 1}});
        }
    }
    ASSERT_FALSE(session.stage().find_whole(0));
    Session replay(session.as_replay(), {});
    while (replay.stage().tick() < session.stage().tick()) {
        replay.advance();
    }
    EXPECT_EQ(replay.simulation().hash(), session.simulation().hash());
}

INSTANTIATE_TEST_SUITE_P(Seeds, Stressed, testing::Range(1, 11));

TEST(Stress, NothingInABuiltInSceneBreaksUntilSomethingHappens) {
    int checked = 0;
    for (const std::string& name : builtin_names("assets/scenes/", ".json")) {
        Scene scene = load_scene("builtin:" + name);
        const auto moves = [](const SceneObject& object) { return object.velocity != Vec2(0); };
        if (std::ranges::any_of(scene.objects, moves) ||
            scene.settings[Setting::PlayOnStart] != 0) {
            continue;
        }
        Simulation simulation(scene, {});
        run_ticks(simulation, 120);
        simulation.apply(PinAction{point_on(simulation.stage().pieces()[0]),
                                   simulation.stage().pieces()[0].pinned});
        simulation.apply(UndoAction{});  // The world is then built anew.
        run_ticks(simulation, 60);
        for (int object = 0; object < std::ssize(scene.objects); ++object) {
            EXPECT_TRUE(is_unharmed(simulation.stage(), object)) << name << " " << object;
        }
        ++checked;
    }
    EXPECT_GE(checked, 15);
}

}  // namespace
}  // namespace shatterbox
