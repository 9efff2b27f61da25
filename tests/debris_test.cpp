#include <gmock/gmock.h>

#include "formats/preset_file.hpp"
#include "formats/sprite_file.hpp"
#include "support/monkey.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

/// The parameter is the seed.
class RoomDebris : public testing::TestWithParam<int> {
protected:
    static constexpr double kTableTop = 3.2;

    /// `play`, with nothing but a tool or a landing to break things.
    [[nodiscard]] static Settings settings_with(const Settings& changes = {}) {
        return changes.over(
            Settings{{Setting::Seed, GetParam()}, {Setting::Stress, 0}, {Setting::Chips, 15}}.over(
                load_preset(kPlayPreset).settings));
    }

    /// A pinned box. `size` is in metres, and a pixel is 2 cm.
    [[nodiscard]] static SceneObject box(Vec2 centre, Vec2 size, std::string_view material) {
        SceneObject object =
            placed(sprite_of(Image(Pixel(size * 50.0), {200, 120, 60, 255})), centre, size.y);
        object.pinned = true;
        object.material = material_named(material);
        return object;
    }

    [[nodiscard]] static SceneObject table(double width = 16, std::string_view material = "metal") {
        return box({8, kTableTop - 0.2}, {width, 0.4}, material);
    }

    /// False if it is still moving after half a minute.
    static bool comes_to_rest(Simulation& simulation) {
        for (int tick = 0; tick < 30 * kTicksPerSecond && simulation.in_motion(); ++tick) {
            simulation.step();
        }
        return !simulation.in_motion();
    }

    /// A tile that hangs over the middle of the room has been struck, and all of it tumbles.
    [[nodiscard]] static Simulation tile_dropped_on(std::vector<SceneObject> objects,
                                                    std::vector<Ring> fixtures = {},
                                                    bool has_walls = true) {
        objects.push_back(box({8, 5}, {1.2, 1.2}, "ceramic"));
        Scene scene = scene_of(objects, settings_with({{Setting::Tumble, 1}, {Setting::Burst, 0}}));
        scene.has_walls = has_walls;
        Simulation simulation(scene, {}, std::move(fixtures));
        simulation.apply(ShatterAction{{8, 5}});
        EXPECT_TRUE(comes_to_rest(simulation));
        return simulation;
    }

    /// A stone column has fallen where it stood.
    [[nodiscard]] static Simulation mound() {
        Simulation simulation(
            scene_of(
                {box({8, 3}, {2, 6}, "stone")},
                settings_with({{Setting::Tumble, 1}, {Setting::Burst, 0}, {Setting::Shards, 120}})),
            {});
        simulation.apply(ShatterAction{{8, 3}});
        EXPECT_TRUE(comes_to_rest(simulation));
        return simulation;
    }

    /// Around the centres of the plates.
    [[nodiscard]] static Bounds plate_bounds(const Simulation& simulation) {
        Bounds bounds;
        for (const Piece& piece : simulation.stage().pieces()) {
            if (piece.loose) {
                bounds.include(piece.motion.position);
            }
        }
        EXPECT_FALSE(bounds.empty());
        return bounds;
    }

    /// Of the tile's area, the share that lies no lower than the table.
    [[nodiscard]] static double share_on_table(const Simulation& simulation) {
        std::array<double, 2> areas{};
        for (const Piece& piece : simulation.stage().pieces()) {
            if (piece.object == std::ssize(simulation.stage().objects()) - 1) {
                areas[piece.motion.position.y > kTableTop ? 1 : 0] +=
                    static_cast<double>(piece.shape->moments.area);
            }
        }
        return areas[1] / (areas[0] + areas[1]);
    }

    /// A 3 m slab is struck into a few large plates at that height. Gives how many there are before
    /// and after they land.
    [[nodiscard]] static std::pair<std::size_t, std::size_t> slabs_dropped(
        double height, std::string_view material, const Settings& changes = {}) {
        Scene scene = scene_of(
            {box({8, height}, {3, 3}, material)},
            settings_with(
                changes.over({{Setting::Tumble, 1}, {Setting::Shards, 4}, {Setting::Burst, 0}})));
        Simulation simulation(scene, {});
        simulation.apply(ShatterAction{
            .point = {8, height}, .settings = {{Setting::Reach, kAutomatic}, {Setting::Power, 1}}});
        run_ticks(simulation, 12);
        const std::size_t before = simulation.stage().pieces().size();
        EXPECT_TRUE(comes_to_rest(simulation));
        EXPECT_EQ(fault_in(simulation.stage()), std::nullopt);
        EXPECT_GE(area_of_pieces(simulation.stage()), simulation.stage().initial_area() * 99 / 100);
        return {before, simulation.stage().pieces().size()};
    }
};

INSTANTIATE_TEST_SUITE_P(Seeds, RoomDebris, testing::Range(1, 11));

TEST_P(RoomDebris, AllOfAVaseEndsOnAWallToWallTableAndIsSeenToLieOnIt) {
    SceneObject vase = placed(load_sprite("builtin:vase"), {8, kTableTop + 1.5}, 3);
    vase.material = material_named("ceramic");
    Simulation simulation(scene_of({table(), vase}, settings_with()), {});
    run_ticks(simulation, 5);
    simulation.apply(ShatterAction{vase.centre});
    ASSERT_TRUE(comes_to_rest(simulation));
    EXPECT_GT(plate_bounds(simulation).min.y, kTableTop);
    for (const Piece& piece : simulation.stage().pieces()) {
        EXPECT_LT(piece.loose ? std::abs(piece.loose->plate.position.z) : 0, 0.06);
    }
}

TEST_P(RoomDebris, OnAShelfAboveTheEyeItShowsItsFaceAndDoesNotFloat) {
    const double top = 7.2;
    Simulation simulation(
        scene_of({box({8, top - 0.2}, {16, 0.4}, "metal"), box({8, 8}, {1, 1}, "ceramic")},
                 settings_with({{Setting::Tumble, 1}, {Setting::Shards, 5}, {Setting::Burst, 4}})),
        {});
    simulation.apply(ShatterAction{{8, 8}});
    ASSERT_TRUE(comes_to_rest(simulation));
    for (const Piece& piece : simulation.stage().pieces().subspan(1)) {
        const Plate& plate = piece.loose->plate;
        const Vec3 to_eye = glm::normalize(piece.loose->space.eye - plate.position);
        const Bounds seen = piece.world_bounds();
        EXPECT_LT(seen.min.y - plate.thickness, top + plate.footing.heap + 0.02);
        EXPECT_GT(seen.max.y, top);
        EXPECT_TRUE(plate.footing.heap > 0 || std::abs(glm::dot(plate.normal(), to_eye)) > 0.35);
    }
}

TEST_P(RoomDebris, LandsOnFixturesOnLooseThingsAtRestAndOnARowOfBoards) {
    EXPECT_EQ(share_on_table(tile_dropped_on({}, {box_ring({2, 3}, {14, kTableTop})})), 1);
    SceneObject block = box({8, kTableTop / 2}, {12, kTableTop}, "metal");
    block.pinned = false;
    EXPECT_EQ(share_on_table(tile_dropped_on({block})), 1);
    std::vector<SceneObject> boards;
    for (int board = 0; board < 20; ++board) {
        boards.push_back(box({2 + 0.63 * board, kTableTop - 0.1}, {0.6, 0.2}, "metal"));
        boards.back().flip = board % 2 == 0;
    }
    EXPECT_EQ(share_on_table(tile_dropped_on(boards)), 1);
}

TEST_P(RoomDebris, SlidesOffASteepBoard) {
    SceneObject board = table(6);
    board.angle = 45;
    EXPECT_LT(plate_bounds(tile_dropped_on({board})).max.y, 1);
}

TEST_P(RoomDebris, FallsWhenItsTableGoesIsLetGoOrBreaksAlsoInACopyAndAfterUndo) {
    const Simulation laid = tile_dropped_on({table(12, "stone")});
    ASSERT_EQ(share_on_table(laid), 1);
    const Vec2 on_table{3, kTableTop - 0.3};
    for (const Action& action :
         std::vector<Action>{DeleteAction{on_table}, PinAction{.point = on_table, .pinned = false},
                             ShatterAction{on_table}}) {
        Simulation simulation = laid;
        for (int round = 0; round < 2; ++round) {
            ASSERT_TRUE(simulation.apply(action));
            EXPECT_TRUE(simulation.in_motion());
            run_ticks(simulation, 70);
            EXPECT_EQ(share_on_table(simulation), 0);
            simulation.apply(UndoAction{});
            run_ticks(simulation, 3);
            EXPECT_FALSE(simulation.in_motion());
            EXPECT_EQ(simulation.hash(), laid.hash());
        }
    }
}

TEST_P(RoomDebris, FallsWhenWhatItLiesOnIsDraggedAway) {
    SceneObject block = box({8, kTableTop / 2}, {5, kTableTop}, "metal");
    block.pinned = false;
    Simulation simulation = tile_dropped_on({block});
    ASSERT_GT(share_on_table(simulation), 0.5);
    simulation.apply(GrabAction{{8, kTableTop / 2}});
    simulation.apply(DragAction{{13, kTableTop / 2}});
    run_ticks(simulation, 90);
    EXPECT_EQ(share_on_table(simulation), 0);
}

TEST_P(RoomDebris, IsNotCaughtInsideAWallOfBricks) {
    std::vector<SceneObject> bricks;
    bricks.reserve(7);
    for (int row = 0; row < 7; ++row) {
        bricks.push_back(box({8, 0.5 + row}, {10, 1}, "metal"));
    }
    EXPECT_LT(plate_bounds(tile_dropped_on(bricks)).max.y, 0.8);
}

TEST_P(RoomDebris, PassesTheRimOfAHoleInItsOwnObjectOnly) {
    const std::array outlines{box_ring({2, 0}, {14, 8}), Ring{{6, 3}, {6, 5}, {10, 5}, {10, 3}}};
    const std::array wall{Bearer{.outlines = outlines, .object = 0, .bears_own_shards = true}};
    const Ledges ledges(wall, {});
    const double x = 6 + 0.35 * GetParam();
    const auto height_under = [&](double y, int object) {
        return ledges.under({x, y, 0}, 0.1, object).value_or(Ledges::Spot()).height;
    };
    EXPECT_EQ(height_under(4, 0), 0);
    EXPECT_EQ(height_under(4, 1), 3);
    EXPECT_EQ(height_under(9, 0), 8);
}

TEST_P(RoomDebris, WithNoFloorABreakFallsOutOfSightButAWholeTableStillCatches) {
    Scene scene = scene_of({box(kMiddle, {5, 4}, "glass")},
                           settings_with({{Setting::Burst, 0}, {Setting::ReleaseTime, 1}}));
    scene.has_walls = false;
    Simulation simulation(scene, {});
    simulation.apply(ShatterAction{{8, 6}});
    for (int tick = 0; tick < 200; ++tick) {
        simulation.step();
        ASSERT_TRUE(std::ranges::none_of(simulation.stage().pieces(), [](const Piece& piece) {
            return piece.loose && piece.loose->plate.footing.is_down;
        }));
    }
    EXPECT_TRUE(simulation.stage().pieces().empty());
    EXPECT_EQ(share_on_table(tile_dropped_on({table()}, {}, false)), 1);
}

TEST_P(RoomDebris, MakesAMoundThatIsHighestInTheMiddle) {
    const Simulation simulation = mound();
    const Bounds bounds = plate_bounds(simulation);
    EXPECT_GT(bounds.max.y, 0.4);  // Lying flat, the thickest would have its centre at 0.12.
    for (const Piece& piece : simulation.stage().pieces()) {
        const Vec2 at = piece.motion.position;
        EXPECT_LT(at.y, std::max(0.5, 2.6 - 0.9 * std::abs(at.x - 8)));
    }
}

TEST_P(RoomDebris, AMoundComesToRestUnderAnyGravity) {
    for (const double gravity : {2.0, 40.0}) {
        Simulation simulation = mound();
        simulation.apply(SetAction{{{Setting::Gravity, gravity}}});
        simulation.apply(BlastAction{{8, 0.2}, 3, 4});
        EXPECT_TRUE(comes_to_rest(simulation)) << gravity;
    }
}

TEST_P(RoomDebris, AMoundSettlesWhenItsFootIsTakenAway) {
    const Simulation built = mound();
    Stage stage = built.stage();
    const auto total_height = [&] {
        double total = 0;
        for (const Piece& piece : stage.pieces()) {
            total += piece.motion.position.y;
        }
        return total;
    };
    stage.remove_if([](const Piece& piece) { return piece.motion.position.y < 0.35; });
    const double before = total_height();
    for (int tick = 0; tick < 600 && stage.in_motion(); ++tick) {
        stage.step();
    }
    EXPECT_FALSE(stage.in_motion());
    EXPECT_LT(total_height(), 0.7 * before);
}

TEST_P(RoomDebris, ACopyOfAFallingHeapGoesOnAlikeAndAHeapAtRestStaysPut) {
    Simulation simulation = mound();
    const std::uint64_t at_rest = simulation.hash();
    run_ticks(simulation, 10);
    EXPECT_EQ(simulation.hash(), at_rest);
    simulation.apply(BlastAction{{7, 0.2}, 1.5});
    run_ticks(simulation, 20);
    Simulation copy = simulation;
    ASSERT_TRUE(comes_to_rest(simulation));
    ASSERT_TRUE(comes_to_rest(copy));
    EXPECT_NE(simulation.hash(), at_rest);
    EXPECT_EQ(copy.hash(), simulation.hash());
}

TEST_P(RoomDebris, ALargeShardBreaksOnAHardLandingIntoAFewParts) {
    for (const Settings& settings : {Settings(), Settings{{Setting::Stress, 1}},
                                     Settings{{Setting::Reach, 0.05}, {Setting::Power, 0.1}}}) {
        const auto [before, after] = slabs_dropped(7, "glass", settings);
        EXPECT_GT(after, before);
        EXPECT_LE(after, 8 * before);
    }
}

TEST_P(RoomDebris, ItStaysWholeIfItLandsSoftlyOrIsStrong) {
    for (const auto& [before, after] :
         {slabs_dropped(1.6, "stone"), slabs_dropped(7, "glass", {{Setting::Strength, 50}}),
          slabs_dropped(7, "none")}) {
        EXPECT_EQ(after, before);
    }
}

TEST_P(RoomDebris, TheCascadeEndsHoweverWeakAndLivelyTheShards) {
    const auto [before, after] = slabs_dropped(
        7, "glass", {{Setting::Strength, 0.01}, {Setting::Bounce, 1}, {Setting::BurstSpin, 3600}});
    EXPECT_GT(after, before);
    EXPECT_LT(after, 150U);
}

TEST_P(RoomDebris, APlainClickLeavesLargeShards) {
    Simulation simulation(
        scene_of({box(kMiddle, {5, 5}, "glass")}, settings_with({{Setting::Tumble, 1}})), {});
    simulation.apply(ShatterAction{kMiddle});
    const auto area_of_large = [&] {
        double area = 0;
        for (const Piece& piece : simulation.stage().pieces()) {
            const double size = simulation.stage().size_of(piece);
            area += size > 0.35 ? size * size : 0;
        }
        return area;
    };
    const double before = area_of_large();
    ASSERT_TRUE(comes_to_rest(simulation));
    EXPECT_GT(area_of_large(), 0.8 * before);
}

}  // namespace
}  // namespace shatterbox
