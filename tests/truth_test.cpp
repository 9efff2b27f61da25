#include <gtest/gtest.h>

#include "formats/sprite_file.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

SceneObject box_at(Vec2 centre, double side, std::string_view material = "metal") {
    SceneObject box = placed(square_sprite(64), centre, side);
    box.material = material_named(material);
    return box;
}

double height_of(const Simulation& simulation, std::size_t piece) {
    return simulation.stage().pieces()[piece].motion.position.y;
}

TEST(Support, WhatHasLostItFalls) {
    const PlaceAction other{box_at({2, 6}, 1)};
    const DeleteAction delete_low{.object = "test"};
    const std::vector<std::vector<Action>> causes{
        {other, UndoAction{}, delete_low},
        {delete_low, other, UndoAction{}},
        {delete_low, UndoAction{}, RedoAction{}},
        {ResetAction{}, delete_low},
        {other, UndoAction{}, EditAction{.object = "test", .x = 2}}};
    for (std::size_t cause = 0; cause < causes.size(); ++cause) {
        Simulation simulation(
            scene_of({box_at({8, 1}, 2), box_at({8, 2.5}, 1), box_at({8, 3.25}, 0.5)}), {});
        run_ticks(simulation, 100);
        ASSERT_FALSE(simulation.in_motion());
        for (const Action& action : causes[cause]) {
            ASSERT_TRUE(simulation.apply(action));
        }
        run_ticks(simulation, 200);
        const Stage& stage = simulation.stage();
        EXPECT_NEAR(height_of(simulation, stage.find_whole(1).value_or(0)), 0.5, 0.01) << cause;
        EXPECT_LT(height_of(simulation, stage.find_whole(2).value_or(0)), 1.3) << cause;
    }
}

TEST(Support, UndoDoesNotBringBackSleepFromAnotherGravity) {
    Simulation simulation(scene_of({box_at({8, 5}, 1)}, {{Setting::Gravity, 0}}), {});
    run_ticks(simulation, 60);
    simulation.apply(PlaceAction{box_at({2, 6}, 1)});
    simulation.apply(SetAction{{{Setting::Gravity, 10}}});
    simulation.apply(UndoAction{});
    run_ticks(simulation, 200);
    EXPECT_NEAR(height_of(simulation, 0), 0.5, 0.01);
}

TEST(Barriers, NothingPassesAThinShelfAtAnyBlastForce) {
    for (int seed = 1; seed <= 8; ++seed) {
        SCOPED_TRACE(seed);
        // A bin's floor is a fixture of the arena.
        const bool is_fixture = seed % 2 == 0;
        std::vector<SceneObject> objects{placed(load_sprite("builtin:plate"), {8, 4}, 3),
                                         box_at({6, 2.3}, 0.3), box_at({10, 2.1}, 0.05)};
        if (!is_fixture) {
            objects.push_back(shelf_at(2));
        }
        Simulation simulation(scene_of(objects, {{Setting::Seed, seed}}), {},
                              std::vector(is_fixture ? 1 : 0, box_ring({-1, 1.95}, {17, 2.05})));
        simulation.apply(ShatterAction{{8, 4}, 3});
        for (int tick = 0; tick < 240; ++tick) {
            if (tick % 60 == 5) {
                simulation.apply(BlastAction{{8, 5.0 - tick / 120.0}, 9, seed * 12.5});
            }
            simulation.step();
            for (const Piece& piece : simulation.stage().pieces()) {
                ASSERT_TRUE(piece.pinned || piece.motion.position.y > 2) << tick;
            }
        }
    }
}

TEST(Barriers, WhatBreaksOnAThinShelfLeavesNoShardUnderIt) {
    for (int seed = 0; seed < 12; ++seed) {
        SceneObject glass = box_at({8, 4 + 0.037 * seed}, 1.5, "glass");
        glass.angle = 8 * seed;
        glass.velocity.y = -12.0 * (1 + seed);
        Simulation simulation(scene_of({shelf_at(2), glass}, {{Setting::Shards, 150}}), {});
        run_ticks(simulation, 40);
        ASSERT_GT(simulation.stage().pieces().size(), 50U);
        for (const Piece& piece : simulation.stage().pieces().subspan(1)) {
            ASSERT_GT(piece.motion.position.y, 2) << seed;
        }
    }
}

TEST(Stacks, OfTwentyStandAndSleep) {
    for (const double side : {0.2, 0.4, 1.0}) {
        for (const std::string_view material : {"wood", "metal", "none"}) {
            std::vector<SceneObject> boxes;
            Random random(1);
            for (int i = 0; i < 20; ++i) {
                boxes.push_back(box_at({8 + side * random.between(-0.02, 0.02), side * (i + 0.5)},
                                       side, material));
                boxes.back().sprite = side == 0.4 ? load_sprite("builtin:crate") : boxes[0].sprite;
            }
            Simulation simulation(scene_of(boxes), {});
            run_ticks(simulation, 1200);
            EXPECT_NEAR(height_of(simulation, 19), 19.5 * side, 0.05) << side << material;
            EXPECT_FALSE(simulation.in_motion()) << side << material;
        }
    }
}

TEST(Loads, AHeavyBodyDoesNotPressLightOnesIntoTheFloor) {
    for (const double side : {0.05, 0.3}) {
        for (const int count : {1, 2}) {
            for (const double drop : {0.0, 0.5}) {
                SCOPED_TRACE(testing::Message() << side << " " << count << " " << drop);
                std::vector<SceneObject> boxes{box_at({8, count * side + 1.5 + drop}, 3)};
                for (int i = 0; i < count; ++i) {
                    boxes.push_back(box_at({8, side * (i + 0.5)}, side, "none"));
                }
                Simulation simulation(scene_of(boxes, {{Setting::Weights, kSolidWeights}}), {});
                run_ticks(simulation, 900);
                EXPECT_GT(height_of(simulation, 1), side / 2 - 0.005);
                EXPECT_FALSE(simulation.in_motion());
            }
        }
    }
}

double energy_of(const Stage& stage) {
    double energy = 0;
    for (const Piece& piece : stage.pieces()) {
        const Object& object = stage.object_of(piece);
        const Motion& motion = piece.motion;
        energy += object.mass_of(*piece.shape) *
                      (length_squared(motion.velocity) / 2 +
                       stage.settings()[Setting::Gravity] * motion.position.y) +
                  object.inertia_of(*piece.shape) * motion.spin * motion.spin / 2;
    }
    return energy;
}

TEST(Bounce, NeverAddsEnergyAndKeepsMostOfIt) {
    const std::array names{"builtin:ball", "builtin:crate", "builtin:teapot"};
    for (int seed = 0; seed < 9; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        std::vector<SceneObject> objects;
        for (int i = 0; i <= seed / 3 * 2; ++i) {
            objects.push_back(
                placed(load_sprite(names[(seed + i) % 3]), {3 + 2 * i, random.between(1, 7)}, 0.6));
            objects.back().angle = seed * 20;
        }
        Simulation simulation(
            scene_of(objects, {{Setting::Bounce, 1}, {Setting::Friction, seed % 2 * 0.5}}), {});
        const double at_first = energy_of(simulation.stage());
        for (int tick = 0; tick < 3600; ++tick) {
            simulation.step();
            ASSERT_LT(energy_of(simulation.stage()), 1.01 * at_first) << tick;
            if (seed == 0 && tick == 600) {
                EXPECT_GT(energy_of(simulation.stage()), 0.85 * at_first);
            }
        }
    }
}

TEST(Surfaces, AChangeOfFrictionReachesABinAndFallenFragments) {
    const Ring slope{{0, 0}, {16, 0}, {0, 4}};
    SceneObject box = box_at({4, 3.55}, 1, "none");
    box.angle = -14;
    const auto slide_of = [&](bool crumbles) {
        Simulation simulation(
            scene_of({box}, {{Setting::Friction, 1},
                             {Setting::FragHealth, 60},
                             {Setting::FragSpeed, 0},
                             {Setting::FragmentType,
                              spec_of(Setting::FragmentType).value_named("fall").value_or(0)}}),
            {}, {slope});
        if (crumbles) {
            simulation.apply(CrumbleAction{.object = "test"});
        }
        const auto middle = [&] {
            const auto fragments = simulation.stage().fragments().live();
            return crumbles ? fragments[fragments.size() / 2].motion.position.x
                            : simulation.stage().pieces()[0].motion.position.x;
        };
        run_ticks(simulation, 400);
        const double before = middle();
        // Either surface alone, left at 1, would hold it.
        simulation.apply(SetAction{{{Setting::Friction, 0.1}}});
        run_ticks(simulation, 120);
        return middle() - before;
    };
    EXPECT_GT(slide_of(false), 2);
    EXPECT_GT(slide_of(true), 1);
}

}  // namespace
}  // namespace shatterbox
