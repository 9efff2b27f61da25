#include <gtest/gtest.h>

#include "formats/sprite_file.hpp"
#include "support/masks.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

constexpr int kLongEnough = 30 * kTicksPerSecond;

/// The most that any piece has of its pixels inside another, as a share.
double worst_overlap(const Stage& stage) {
    constexpr int kSamples = 200;
    double worst = 0;
    Random random(1);
    for (const Piece& piece : stage.pieces()) {
        int inside = 0;
        for (int sample = 0; sample < kSamples; ++sample) {
            const Vec2 point = piece.placement(centre_of(random_pixel(piece.shape->solid, random)));
            inside +=
                std::ranges::any_of(stage.pieces(),
                                    [&](const Piece& other) {
                                        return &other != &piece &&
                                               contains(other.shape->solid,
                                                        pixel_at(other.placement.unapply(point)));
                                    })
                    ? 1
                    : 0;
        }
        worst = std::max(worst, 1.0 * inside / kSamples);
    }
    return worst;
}

void expect_parted_and_still(Simulation& simulation, double highest) {
    for (int tick = 0; tick == 0 || (tick < kLongEnough && simulation.in_motion()); ++tick) {
        simulation.step();
        for (const Piece& piece : simulation.stage().pieces()) {
            ASSERT_LT(piece.motion.position.y, highest) << tick;
        }
        ASSERT_LT(simulation.stage().work().contacts, 3000) << tick;
    }
    EXPECT_FALSE(simulation.in_motion());
    EXPECT_LT(worst_overlap(simulation.stage()), 0.04);
    EXPECT_EQ(simulation.stage().gone_area(), 0);
}

std::shared_ptr<const Sprite> comb_sprite() {
    return sprite_of(painted({120, 80}, mask_where({120, 80}, [](Vec2 p) {
                                 return p.y > 68 || std::fmod(p.x, 28) < 8;
                             })));
}

TEST(Overlaps, ConcaveObjectsPartAndSleep) {
    const std::array sprites{load_sprite("builtin:teapot"), load_sprite("builtin:doughnut"),
                             load_sprite("builtin:goblet"), load_sprite("builtin:cup"),
                             comb_sprite()};
    for (int seed = 0; seed < 15; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        std::vector<SceneObject> objects;
        for (int count = 2 + seed % 4; count > 0; --count) {
            objects.push_back(placed(sprites[seed < 5 ? seed : random.below(5)],
                                     {8 + random.between(-0.6, 0.6), random.between(1, 2)},
                                     random.between(0.8, 2)));
            objects.back().angle = random.between(-40, 40);
        }
        Simulation simulation(scene_of(objects), {});
        expect_parted_and_still(simulation, 6);
    }
}

TEST(Overlaps, ManyPlacedOnOneSpotPart) {
    Simulation simulation({}, {});
    for (int count = 0; count < 20; ++count) {
        simulation.apply(PlaceAction{placed(load_sprite("builtin:teapot"), {8, 2}, 1.2)});
    }
    expect_parted_and_still(simulation, 9);
}

TEST(Overlaps, PartHoweverTheyCameAbout) {
    const auto teapot = load_sprite("builtin:teapot");
    SceneObject pinned = placed(teapot, {8.3, 0.9}, 1.5);
    pinned.pinned = true;
    const std::vector<std::vector<Action>> causes{
        {PlaceAction{pinned}},
        {PlaceAction{pinned}, PinAction{{8.3, 0.9}, false}},
        {EditAction{.object = "teapot", .y = 2, .height = 4}},
        {EditAction{.object = "teapot", .x = 10}},
        {EditAction{.object = "teapot", .y = -0.2}},
        {EditAction{.object = "teapot", .x = -0.1}}};
    for (std::size_t cause = 0; cause < causes.size(); ++cause) {
        SCOPED_TRACE(cause);
        Simulation simulation(
            scene_of({placed(teapot, {8, 0.75}, 1.5), placed(teapot, {10.2, 0.75}, 1.5)}), {});
        run_ticks(simulation, 120);
        for (const Action& action : causes[cause]) {
            ASSERT_TRUE(simulation.apply(action));
        }
        expect_parted_and_still(simulation, 5);
    }
}

TEST(Overlaps, WhatIsTooTallForTheGapUnderAShelfComesOutOnTop) {
    Simulation simulation(scene_of({shelf_at(0.8), placed(square_sprite(32), {8, 0.4}, 1)}), {});
    expect_parted_and_still(simulation, 2);
    EXPECT_NEAR(simulation.stage().pieces()[1].motion.position.y, 1.35, 0.01);
}

TEST(Overlaps, WhatIsInsideARingWithRoomToSpareStaysThere) {
    SceneObject ring = placed(sprite_of(ring_image(200)), {8, 4}, 4);
    ring.pinned = true;
    Simulation simulation(scene_of({ring, placed(square_sprite(32), {8, 4}, 0.5)}), {});
    expect_parted_and_still(simulation, 4.1);
    EXPECT_LT(glm::distance(simulation.stage().pieces()[1].motion.position, {8, 4}), 1);
}

TEST(Overlaps, WhatMovesOutIsSeenToGlide) {
    const SceneObject plate = placed(load_sprite("builtin:plate"), {8, 0.75}, 1.5);
    Simulation simulation(scene_of({plate, plate}), {});
    for (int tick = 0; tick < 60; ++tick) {
        const Vec2 before = simulation.stage().pieces()[1].motion.position;
        simulation.step();
        ASSERT_LT(glm::distance(before, simulation.stage().pieces()[1].motion.position), 0.35);
    }
    EXPECT_LT(worst_overlap(simulation.stage()), 0.02);
}

}  // namespace
}  // namespace shatterbox
