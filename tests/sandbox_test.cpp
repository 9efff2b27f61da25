#include <gtest/gtest.h>

#include "formats/sprite_file.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

SceneObject made_of(std::string_view material, Vec2 centre, Vec2 size = Vec2(1),
                    bool pinned = false) {
    const Pixel pixels(size * 128.0);
    SceneObject object =
        object_of(sprite_of(painted(pixels, filled_box({{0, 0}, pixels}))), size.y);
    object.centre = centre;
    object.material = material_named(material);
    object.pinned = pinned;
    return object;
}

Simulation after_drop(std::string_view material, double metres, int ticks) {
    Simulation simulation(scene_of({made_of(material, {8, metres + 0.5})}), {});
    run_ticks(simulation, ticks);
    return simulation;
}

ThrowAction ball(Vec2 from, Vec2 velocity) {
    return {load_sprite(std::string(kBallSprite)), from, velocity};
}

std::ptrdiff_t pinned_count(const Stage& stage) {
    return std::ranges::count(stage.pieces(), true, &Piece::pinned);
}

TEST(Impacts, BreakGlassFrom4MetresButNotStoneFromHalfAMetre) {
    EXPECT_GT(after_drop("glass", 4, 70).stage().pieces().size(), 4U);
    EXPECT_EQ(after_drop("stone", 0.5, 120).stage().pieces().size(), 1U);
    EXPECT_EQ(after_drop("none", 60, 260).stage().pieces().size(), 1U);
    EXPECT_EQ(after_drop("metal", 60, 260).stage().pieces().size(), 1U);
}

TEST(Impacts, BreakEveryOneOfManyThatLandTogether) {
    std::vector<SceneObject> squares;
    squares.reserve(13);
    for (int i = 0; i < 13; ++i) {
        squares.push_back(made_of("glass", {0.7 + 1.2 * i, 4.5}));
    }
    Simulation simulation(scene_of(squares), {});
    run_ticks(simulation, 60);
    EXPECT_EQ(std::ranges::count(simulation.stage().pieces(), 0, &Piece::depth), 0);
}

TEST(Impacts, CracksStartAtTheContactAndGrowAsTheRootOfTheSpeed) {
    const auto first_break = [](double speed) {
        SceneObject plate = made_of("glass", {8, 3});
        plate.velocity = {0, -speed};
        Simulation simulation(scene_of({plate}), {{Setting::Gravity, 0}});
        while (simulation.stage().pieces().size() == 1 && simulation.stage().tick() < 60) {
            simulation.step();
        }
        const std::shared_ptr<const Lineage> lineage = simulation.stage().pieces()[0].lineage;
        return lineage ? *lineage : Lineage();
    };
    EXPECT_GT(first_break(8).strike.value_or(Pixel(0)).y, 100);
    EXPECT_NEAR(
        first_break(32).settings[Setting::Cracks] / first_break(8).settings[Setting::Cracks], 2,
        0.25);
}

TEST(Impacts, NothingBreaksFromRestingEvenUnderATonne) {
    SceneObject weight = made_of("metal", {8, 1.5});
    weight.density = 1000;
    Simulation simulation(scene_of({made_of("glass", {8, 0.5}), weight}), {});
    run_ticks(simulation, 300);
    EXPECT_EQ(simulation.stage().pieces().size(), 2U);
}

TEST(Impacts, ACascadeGoesOnAndEnds) {
    Simulation simulation(scene_of({made_of("glass", {8, 12}, Vec2(2.5))}), {});
    run_ticks(simulation, 900);
    EXPECT_GE(std::ranges::max(simulation.stage().pieces(), {}, &Piece::depth).depth, 2);
    EXPECT_FALSE(simulation.in_motion());
    EXPECT_EQ(area_of_pieces(simulation.stage()) + simulation.stage().gone_area(),
              simulation.stage().initial_area());
}

TEST(Impacts, ABallBreaksAThinPaneAndCarriesOnAndNeverPassesThroughOne) {
    for (const std::string_view material : {"glass", "metal"}) {
        for (const double speed : {6.0, 11.0, 17.0, 29.0, 35.0, 41.0, 47.0, 83.0, 150.0}) {
            SCOPED_TRACE(testing::Message() << material << " at " << speed);
            SceneObject pane = made_of(material, kMiddle, {0.0625, 4}, true);
            pane.anchored = speed > 20;
            Simulation simulation(scene_of({pane}), {{Setting::Gravity, 0}});
            simulation.apply(ball({5, 4.5}, {speed, 0}));
            double furthest = 0;
            for (int tick = 0; tick < 90; ++tick) {
                simulation.step();
                furthest = std::max(furthest, simulation.stage().pieces().back().motion.position.x);
            }
            const bool broken = !simulation.stage().find_whole(0);
            EXPECT_EQ(broken, material == "glass");
            EXPECT_EQ(furthest > 10, broken);
        }
    }
}

TEST(Frame, HoldsShardsUntilTheyAreStruckOrKnockedOut) {
    SceneObject pane = made_of("glass", {8, 5.5}, Vec2(4));
    pane.anchored = true;
    Simulation simulation(scene_of({pane}), {});
    const Stage& stage = simulation.stage();
    simulation.apply(ShatterAction{pane.centre});
    run_ticks(simulation, 180);
    const std::ptrdiff_t held = pinned_count(stage);
    ASSERT_GE(held, 4);
    for (const Piece& piece : stage.pieces()) {
        EXPECT_EQ(piece.pinned, piece.motion.position.y > 3.5);
    }
    simulation.apply(
        ShatterAction{point_on(*std::ranges::find(stage.pieces(), true, &Piece::pinned))});
    EXPECT_EQ(pinned_count(stage), held - 1);
    simulation.apply(ball({4, 3.7}, {12, 2}));
    run_ticks(simulation, 40);
    EXPECT_LT(pinned_count(stage), held - 1);
}

TEST(Tools, ASlicePartsOnlyWhatItGoesRightThrough) {
    Simulation simulation(scene_of({made_of("wood", kMiddle, Vec2(2), true)}), {});
    EXPECT_FALSE(simulation.apply(SliceAction{{7.5, 9}, {7.5, 6}}));
    EXPECT_TRUE(simulation.apply(SliceAction{{7.5, 9}, {7.5, 4.5}}));
    EXPECT_EQ(simulation.stage().pieces().size(), 1U);
    EXPECT_TRUE(simulation.apply(SliceAction{{7.5, 9}, {7.5, 0}}));
    ASSERT_EQ(simulation.stage().pieces().size(), 2U);
    EXPECT_NEAR(static_cast<double>(simulation.stage().pieces()[0].shape->moments.area), 64 * 256,
                256);
}

TEST(Tools, ABlastBreaksAndThrowsOnlyWhatIsInItsRadius) {
    Simulation simulation(scene_of({made_of("stone", {7, 4.5}), made_of("metal", {9.5, 4.5}),
                                    made_of("glass", {13, 4.5})}),
                          {});
    simulation.apply(BlastAction{kMiddle, 2, 10});
    const auto pieces = simulation.stage().pieces();
    ASSERT_GT(pieces.size(), 3U);
    EXPECT_LT(pieces.front().motion.velocity.x, -1);
    EXPECT_NEAR(pieces[pieces.size() - 2].motion.velocity.x, 5, 0.1);
    EXPECT_EQ(pieces.back().motion.velocity, Vec2(0));
}

TEST(Tools, AGrabCarriesAndFlings) {
    Simulation simulation(scene_of({made_of("metal", {2, 0.5}, Vec2(1), true)}), {});
    const Motion& motion = simulation.stage().pieces()[0].motion;
    simulation.apply(GrabAction{{2, 0.9}});
    simulation.apply(DragAction{{4, 6}});
    run_ticks(simulation, 120);
    EXPECT_LT(glm::distance(motion.position, {4, 5.6}), 0.1);
    simulation.apply(DragAction{{5, 6}});
    run_ticks(simulation, 2);
    simulation.apply(ReleaseAction{});
    run_ticks(simulation, 20);
    EXPECT_GT(motion.position.x, 6);
}

TEST(Tools, PlaceEditPinAndDeleteArrangeTheSceneThatResetGoesBackTo) {
    Simulation simulation(scene_of({made_of("wood", {2, 0.5})}), {});
    const Stage& stage = simulation.stage();
    simulation.apply(PlaceAction{made_of("ice", {5, 5})});
    simulation.apply(EditAction{
        .object = "test-2", .x = 9, .height = 2, .angle = 45, .material = material_named("stone")});
    simulation.apply(PinAction{{9, 5}});
    simulation.apply(DeleteAction{{2, 0.5}});
    simulation.apply(ball({1, 1}, {0, 0}));
    run_ticks(simulation, 30);
    EXPECT_EQ(stage.gone_area(), 128 * 128);
    simulation.apply(ShatterAction{{9, 5}});
    simulation.apply(ResetAction{});
    ASSERT_EQ(stage.pieces().size(), 1U);
    const Piece& piece = stage.pieces()[0];
    EXPECT_TRUE(piece.pinned);
    EXPECT_NEAR(piece.world_bounds().max.y, 5 + std::numbers::sqrt2, 0.01);
    EXPECT_NEAR(stage.object_of(piece).mass_of(*piece.shape), 4 * 2.7, 1e-9);
}

TEST(Tools, UndoGoesBackOneActionAtATime) {
    Simulation simulation(scene_of({made_of("ceramic", kMiddle, Vec2(2), true)}), {});
    const std::uint64_t whole = simulation.hash();
    simulation.apply(ShatterAction{kMiddle});
    run_ticks(simulation, 10);
    const std::uint64_t falling = simulation.hash();
    simulation.apply(BlastAction{kMiddle});
    run_ticks(simulation, 10);
    simulation.apply(UndoAction{});
    EXPECT_EQ(simulation.hash(), falling);
    simulation.apply(UndoAction{});
    EXPECT_EQ(simulation.hash(), whole);
    EXPECT_FALSE(simulation.apply(UndoAction{}));
}

}  // namespace
}  // namespace shatterbox
