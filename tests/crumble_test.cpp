#include <gtest/gtest.h>

#include <set>

#include "support/masks.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

SceneObject pinned(std::shared_ptr<const Sprite> sprite, double height = 4, Vec2 centre = kMiddle) {
    SceneObject object = object_of(std::move(sprite), height);
    object.centre = centre;
    object.pinned = true;
    return object;
}

std::shared_ptr<const Sprite> bar_sprite(Pixel size) {
    return sprite_of(painted(size, filled_box({{0, 0}, size})));
}

void control(Simulation& simulation, CrumbleCommand command) {
    ASSERT_TRUE(simulation.apply(CrumbleControlAction{command, "test"}));
}

void run_accounted(Simulation& simulation, int ticks) {
    const Stage& stage = simulation.stage();
    for (int tick = 0; tick < ticks; ++tick) {
        simulation.step();
        ASSERT_EQ(area_of_pieces(stage) + stage.fragments().area() + stage.gone_area(),
                  stage.initial_area());
    }
}

/// Steps from `start` over shared vertices, the slow and plain way.
std::vector<int> distances_from(int start, const std::vector<VertexTriple>& triangles) {
    std::vector<int> distances(triangles.size(), 1000);
    distances[start] = 0;
    for (int distance = 0; distance < 30; ++distance) {
        for (std::size_t a = 0; a < triangles.size(); ++a) {
            for (std::size_t b = 0; distances[a] == distance && b < triangles.size(); ++b) {
                if (std::ranges::find_first_of(triangles[a], triangles[b]) != triangles[a].end()) {
                    distances[b] = std::min(distances[b], distance + 1);
                }
            }
        }
    }
    return distances;
}

TEST(CrumbleOrder, GoesAlongAStripAndThenToTheNearestIsland) {
    const std::vector<Vec2> vertices{{0, 0},  {0, 1},  {1, 0},  {1, 1},  {2, 0},  {2, 1}, {3, 0},
                                     {20, 0}, {20, 1}, {21, 0}, {-5, 0}, {-5, 1}, {-4, 0}};
    const std::vector<VertexTriple> triangles{
        {7, 8, 9}, {4, 5, 6}, {0, 1, 2}, {2, 3, 4}, {10, 11, 12}};
    EXPECT_EQ(crumble_order(vertices, triangles, {0, 0}), (std::vector{2, 3, 1, 4, 0}));
    EXPECT_EQ(crumble_order(vertices, triangles, {30, 0}), (std::vector{0, 1, 3, 2, 4}));
}

TEST(CrumbleMesh, IsWellShapedLeavesTheHoleOpenAndGoesByBreadthFirstDistance) {
    const Simulation simulation(scene_of({pinned(sprite_of(ring_image(256)))}), {});
    const CrumbleMesh mesh =
        make_crumble_mesh(*simulation.stage().objects()[0].whole(), 16, {20, 128});
    EXPECT_TRUE(std::ranges::is_sorted(distances_from(0, mesh.triangles)));
    EXPECT_LT(glm::distance(mesh.centre(0), {20, 128}), 10);
    double area = 0;
    for (int triangle = 0; triangle < mesh.count(); ++triangle) {
        const auto corners = mesh.corners(triangle);
        area += signed_area(corners);
        // 1 is equilateral, and a right triangle of 20 and 70 degrees has 0.64.
        EXPECT_GT(12 * std::numbers::sqrt3 * signed_area(corners) / std::pow(perimeter(corners), 2),
                  0.55);
        EXPECT_GT(glm::distance(mesh.centre(triangle), Vec2(128)), 64);
    }
    EXPECT_NEAR(area / static_cast<double>(simulation.stage().initial_area()), 1, 0.02);
    EXPECT_NEAR(mesh.count(), area / (16 * 16 * std::numbers::sqrt3 / 4), 0.15 * mesh.count());
}

TEST(Crumble, EveryTriangleOfRandomMasksLeavesOnceAndAllEndsUpGone) {
    for (int seed = 0; seed < 16; ++seed) {
        SCOPED_TRACE(seed);
        SceneObject object = pinned(sprite_of(painted(kMaskSize, random_mask(seed))), 3);
        object.pinned = seed % 3 == 0;
        Simulation simulation(scene_of({object}), {{Setting::FragmentType, seed / 4},
                                                   {Setting::FragRate, 3000},
                                                   {Setting::FragHealth, 0.05}});
        simulation.apply(CrumbleAction{kMiddle, "test"});
        std::set<int> departed;
        std::int64_t departed_area = 0;
        for (int tick = 0; tick < 130; ++tick) {
            run_accounted(simulation, 1);
            for (const Fragment& fragment : simulation.stage().fragments().live()) {
                ASSERT_TRUE(fragment.age > 0 || departed.insert(fragment.triangle).second);
                departed_area += fragment.age == 0 ? fragment.area : 0;
            }
        }
        EXPECT_EQ(departed_area, simulation.stage().initial_area());
        EXPECT_EQ(simulation.stage().gone_area(), simulation.stage().initial_area());
        EXPECT_FALSE(simulation.crumbler().is_playing(0));
    }
}

TEST(Crumble, FollowsTheRateAsItChangesAndIgnoresPlayWhilePlaying) {
    Simulation simulation(scene_of({pinned(square_sprite(256))},
                                   {{Setting::FragRate, 45}, {Setting::FragHealth, 60}}),
                          {});
    simulation.apply(CrumbleAction{kMiddle});
    run_accounted(simulation, 60);
    simulation.apply(CrumbleAction{Vec2(6.1, 2.6)});
    simulation.apply(CrumbleAction{.object = "test"});
    run_accounted(simulation, 60);
    EXPECT_EQ(simulation.stage().fragments().live().size(), 90U);
    simulation.apply(SetAction{{{Setting::FragRate, 600}}});
    run_accounted(simulation, 30);
    EXPECT_EQ(simulation.stage().fragments().live().size(), 390U);
}

TEST(Crumble, TakesAboutTwoSecondsByDefaultAndReusesItsPool) {
    Simulation simulation(scene_of({pinned(square_sprite(256))}), {{Setting::FragHealth, 0.2}});
    simulation.apply(CrumbleAction{kMiddle});
    run_accounted(simulation, 30);
    const Fragment* room = simulation.stage().fragments().live().data();
    run_accounted(simulation, 85);
    EXPECT_EQ(simulation.stage().fragments().live().data(), room);
    EXPECT_GT(area_of_pieces(simulation.stage()), 0);
    run_accounted(simulation, 6);
    EXPECT_EQ(area_of_pieces(simulation.stage()), 0);
}

TEST(Crumble, PauseFreezesTheFrontTheFragmentsAndTheirLives) {
    for (int type = 0; type < std::ssize(fragment_type_names()); ++type) {
        Simulation simulation(scene_of({pinned(square_sprite(64))}),
                              {{Setting::FragmentType, type}});
        simulation.apply(CrumbleAction{kMiddle});
        run_accounted(simulation, 20);
        control(simulation, CrumbleCommand::Pause);
        const std::uint64_t hash = simulation.hash();
        run_accounted(simulation, 200);
        EXPECT_EQ(simulation.hash(), hash);
        EXPECT_EQ(simulation.stage().gone_area(), 0);
        control(simulation, CrumbleCommand::Resume);
        run_accounted(simulation, 170);
        EXPECT_EQ(simulation.stage().gone_area(), 64 * 64);
    }
}

TEST(Crumble, StopLeavesTheRestAndRestoreMakesItWhole) {
    Simulation simulation(scene_of({pinned(square_sprite(128))}), {});
    const std::uint64_t whole = simulation.hash();
    simulation.apply(CrumbleAction{kMiddle});
    run_accounted(simulation, 40);
    control(simulation, CrumbleCommand::Stop);
    const std::int64_t left = area_of_pieces(simulation.stage());
    EXPECT_GT(simulation.stage().fragments().area(), 0);
    run_accounted(simulation, 100);
    EXPECT_EQ(area_of_pieces(simulation.stage()), left);
    EXPECT_EQ(simulation.stage().gone_area(), 128 * 128 - left);
    simulation.apply(ShatterAction{point_on(simulation.stage().pieces()[0])});
    control(simulation, CrumbleCommand::Restore);
    EXPECT_EQ(simulation.hash(), whole);
    EXPECT_EQ(simulation.stage().gone_area(), 0);
}

TEST(Crumble, EachTypeMovesInItsOwnWay) {
    const auto drift_of = [](int type) {
        Simulation simulation(
            scene_of({pinned(square_sprite(64), 1)}),
            {{Setting::FragmentType, type}, {Setting::FragRate, 1e5}, {Setting::FragHealth, 9}});
        simulation.apply(CrumbleAction{kMiddle});
        run_ticks(simulation, 120);
        Bounds bounds;
        for (const Fragment& fragment : simulation.stage().fragments().live()) {
            bounds.include(fragment.motion.position - kMiddle);
        }
        return bounds;
    };
    EXPECT_LT(glm::length(drift_of(0).centre()), 0.7);
    EXPECT_GT(drift_of(0).size().x, 4);
    EXPECT_GT(drift_of(1).min.x, 0.5);
    EXPECT_GT(drift_of(2).min.y, 0.5);
    EXPECT_NEAR(drift_of(3).min.y, -kMiddle.y, 0.1);
}

TEST(Crumble, DropsABoxThatRestsOnTheSlab) {
    SceneObject box = object_of(square_sprite(32), 1);
    box.centre = {8, 5.25};
    Simulation simulation(scene_of({pinned(bar_sprite({300, 30}), 0.5), box}), {});
    run_ticks(simulation, 90);
    ASSERT_NEAR(simulation.stage().pieces().back().motion.position.y, 5.25, 0.02);
    simulation.apply(CrumbleAction{kMiddle});
    run_accounted(simulation, 240);
    EXPECT_LT(simulation.stage().pieces().back().motion.position.y, 0.8);
}

TEST(Crumble, APartThatIsCutOffFallsAndGoesOnCrumbling) {
    Simulation simulation(scene_of({pinned(bar_sprite({400, 20}), 0.4)}), {});
    simulation.apply(CrumbleAction{Vec2(7, 4.5)});
    run_accounted(simulation, 40);
    const Stage& stage = simulation.stage();
    const Piece& fallen = *std::ranges::min_element(
        stage.pieces(), {}, [](const Piece& piece) { return piece.motion.position.x; });
    EXPECT_LT(fallen.motion.position.y, 3.5);
    EXPECT_EQ(stage.pieces().back().motion.angle, 0);
    EXPECT_NEAR(stage.pieces().back().motion.position.y, 4.5, 0.05);
    run_accounted(simulation, 160);
    EXPECT_EQ(stage.gone_area(), 400 * 20);
}

TEST(Crumble, GoesOnThroughAStrikeAndTakesOneShardAlone) {
    Simulation struck(scene_of({pinned(square_sprite(128))}), {});
    struck.apply(CrumbleAction{kMiddle});
    run_accounted(struck, 40);
    ASSERT_TRUE(struck.apply(ShatterAction{point_on(struck.stage().pieces().back())}));
    EXPECT_GT(struck.stage().pieces().size(), 1U);
    run_accounted(struck, 240);
    EXPECT_EQ(struck.stage().gone_area(), 128 * 128);

    Simulation shards(scene_of({pinned(square_sprite(128))}), {});
    shards.apply(ShatterAction{kMiddle});
    const std::int64_t area = shards.stage().pieces()[0].shape->moments.area;
    shards.apply(CrumbleAction{point_on(shards.stage().pieces()[0])});
    run_accounted(shards, 200);
    EXPECT_EQ(shards.stage().gone_area(), area);
}

}  // namespace
}  // namespace shatterbox
