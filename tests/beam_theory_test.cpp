// The stress in a picture, against the formulas for beams.

#include <gtest/gtest.h>

#include "sim/steady_loads.hpp"
#include "stress/structure.hpp"
#include "support/masks.hpp"
#include "support/structures.hpp"

namespace shatterbox {
namespace {

constexpr double kTheoryTolerance = 0.15;
constexpr double kStandardGravity = 9.81;

double peak_tension(const RunMask& mask, const RunMask& held, const Loading& loading) {
    const Structure structure(std::make_shared<const CellGrid>(mask, 450), held);
    return structure.solve(loading).greatest(&CellStress::tension);
}

/// Newtons a metre, in the first object, once all has settled.
double settled_tension(const Scene& scene) {
    Simulation simulation(scene, {});
    run_ticks(simulation, 60);
    const Stage& stage = simulation.stage();
    EXPECT_TRUE(is_unharmed(stage));
    return tension_in(stage, stage.pieces()[0]) *
           stage.objects()[0].strength(stage.settings(), false);
}

bool beam_breaks(double depth, double kilograms, int pixels_per_metre) {
    Simulation simulation(
        scene_of(loaded_beam(3, depth, "wood", kilograms, pixels_per_metre), play_seeded(1)), {});
    run_ticks(simulation, 40);
    return !is_unharmed(simulation.stage());
}

/// Kilograms, to within 3%.
double breaking_load(double depth, int pixels_per_metre) {
    Range load{20, 2000};
    while (load.max > 1.03 * load.min) {
        const double middle = std::sqrt(load.min * load.max);
        (beam_breaks(depth, middle, pixels_per_metre) ? load.max : load.min) = middle;
    }
    return load.max;
}

/// The length and the depth in pixels.
class BeamMask : public testing::TestWithParam<std::pair<int, int>> {};

TEST_P(BeamMask, ACantileverBendsUnderItsWeightAsTheFormulaSays) {
    const auto [length, depth] = GetParam();
    const RunMask wall = filled_box({{0, 0}, {1, depth}});
    const double theory = 3.0 * length * length / depth;
    EXPECT_NEAR(peak_tension(filled_box({{0, 0}, {length, depth}}), wall, {{0, 1}}), theory,
                kTheoryTolerance * theory);
}

TEST_P(BeamMask, ASupportedBeamBendsUnderALoadAsTheFormulaSays) {
    const auto [length, depth] = GetParam();
    const Loading loading{
        {}, {{{length / 2.0, 0}, {0, 1}}}, {{{0, depth}, {0, -1}}, {{length, depth}, {0, -1}}}};
    const double theory = 1.5 * length / (depth * depth);
    EXPECT_NEAR(peak_tension(filled_box({{0, 0}, {length, depth}}), {}, loading), theory,
                kTheoryTolerance * theory);
}

INSTANTIATE_TEST_SUITE_P(Sizes, BeamMask,
                         testing::Values(std::pair(60, 3), std::pair(400, 50), std::pair(800, 100),
                                         std::pair(1400, 10), std::pair(2800, 20),
                                         std::pair(1000, 73)));

TEST(BeamTheory, ASlopingBeamBendsAsAnUprightOneDoes) {
    const Vec2 along = direction(0.5);
    const RunMask beam = mask_where({600, 400}, [&](Vec2 point) {
        const Vec2 offset = point - Vec2(300, 200);
        return std::abs(glm::dot(offset, along)) < 300 && std::abs(cross(along, offset)) < 20;
    });
    const Vec2 down = perpendicular(along);
    const Vec2 middle(300, 200);
    const Loading loading{
        {}, {{middle, down}}, {{middle - along * 300.0, -down}, {middle + along * 300.0, -down}}};
    const double theory = 1.5 * 600 / (40 * 40);
    EXPECT_NEAR(peak_tension(beam, {}, loading), theory, 0.2 * theory);
}

TEST(BeamTheory, WhatFallsFreelyIsNotStrainedAndNorIsWhatLiesFlat) {
    const RunMask plank = filled_box({{0, 0}, {600, 20}});
    EXPECT_LT(peak_tension(plank, {}, {{0, 1}}), 0.1);
    Loading lying{{0, 1}};
    for (int x = 0; x <= 600; x += 40) {
        lying.bearings.push_back({{x, 20}, {0, -1}, 20});
    }
    const double on_its_ends = 0.75 * 600 * 600 / 20;
    EXPECT_LT(peak_tension(plank, {}, lying), 0.01 * on_its_ends);
}

/// Pixels a metre.
class BeamInAScene : public testing::TestWithParam<int> {};

TEST_P(BeamInAScene, ASupportedBeamHasTheStressOfTheFormula) {
    for (const double depth : {0.2, 0.4}) {
        const Scene scene = scene_of(loaded_beam(5, depth, "wood", 20, GetParam()), play_seeded(1));
        const double own = 10.8 * 5.2 * depth;
        const double moment = kStandardGravity * (20 * 5 / 4.0 + own * (5 / 4.0 - 5.2 / 8));
        const double theory = 6 * moment / (depth * depth);
        EXPECT_NEAR(settled_tension(scene), theory, kTheoryTolerance * theory) << depth;
    }
}

TEST_P(BeamInAScene, AWeldedCantileverHasTheStressOfTheFormula) {
    for (const double depth : {0.2, 0.4}) {
        SceneObject load = block_on({9.8, 3 + depth}, {0.2, 0.2}, "metal");
        load.density = 10 / 0.04;
        Scene scene =
            scene_of({block_on({8, 3}, {4, depth}, "wood", GetParam()), load}, play_seeded(1));
        const Vec2 root(6.02, 3 + depth / 2);
        scene.joints = {{JointKind::Weld, {scene.objects[0].name, ""}, {root, root}}};
        const double moment = kStandardGravity * (10 * 3.78 + 10.8 * 4 * depth * 1.98);
        const double theory = 6 * moment / (depth * depth);
        EXPECT_NEAR(settled_tension(scene), theory, kTheoryTolerance * theory) << depth;
    }
}

TEST_P(BeamInAScene, TheBreakingLoadGoesAsTheSquareOfTheDepth) {
    const double thin = breaking_load(0.2, GetParam());
    EXPECT_NEAR(breaking_load(0.4, GetParam()) / thin, 4, 4 * kTheoryTolerance);
    const double theory = 10.8 * 1000 * 0.2 * 0.2 / (1.5 * 3);
    EXPECT_NEAR(thin, theory, kTheoryTolerance * theory);
}

TEST_P(BeamInAScene, ANotchDrawsTheCrack) {
    for (int seed = 1; seed <= 10; ++seed) {
        const double notch = 8 + (seed % 2 == 0 ? 1 : -1) * (0.5 + 0.05 * seed);
        std::vector<SceneObject> objects = loaded_beam(4, 0.4, "wood", 220, GetParam());
        const int per_metre = GetParam();
        const Pixel size = objects[0].sprite->size();
        const Vec2 apex((notch - 5.9) * per_metre, 0.28 * per_metre);
        objects[0].sprite =
            sprite_of(painted(size, mask_where(size, [&](Vec2 point) {
                                  return point.y - apex.y < 1.5 * std::abs(point.x - apex.x);
                              })));
        Simulation simulation(scene_of(objects, play_seeded(seed)), {});
        const Stage& stage = simulation.stage();
        for (int tick = 0; tick < 60 && is_unharmed(stage); ++tick) {
            simulation.step();
        }
        const Piece& beam = stage.pieces()[0];
        ASSERT_TRUE(beam.damage) << seed;
        EXPECT_NEAR(beam.placement(beam.damage->cracks[0].path.front()).x, notch, 0.15) << seed;
    }
    Simulation unnotched(scene_of(loaded_beam(4, 0.4, "wood", 220, GetParam()), play_seeded(1)),
                         {});
    run_ticks(unnotched, 60);
    EXPECT_TRUE(is_unharmed(unnotched.stage()));
}

INSTANTIATE_TEST_SUITE_P(Resolutions, BeamInAScene, testing::Values(50, 100));

}  // namespace
}  // namespace shatterbox
