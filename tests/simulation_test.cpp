#include <gtest/gtest.h>

#include "formats/sprite_file.hpp"
#include "fracture/crack_mask.hpp"
#include "sim/shatter.hpp"
#include "support/masks.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

struct Totals {
    double mass = 0;
    Vec2 momentum{};
    double angular_momentum = 0;  ///< About the arena's middle.

    void add(const Placed& placed, const Object& object) {
        const double own_mass = object.mass_of(*placed.shape);
        mass += own_mass;
        momentum += placed.motion.velocity * own_mass;
        angular_momentum +=
            object.inertia_of(*placed.shape) * placed.motion.spin +
            own_mass * cross(placed.motion.position - kMiddle, placed.motion.velocity);
    }
};

Totals totals_of(const Stage& stage) {
    Totals totals;
    for (const Piece& piece : stage.pieces()) {
        totals.add(piece, stage.object_of(piece));
    }
    for (const Dust& dust : stage.dust()) {
        totals.add(dust, stage.object_of(dust));
    }
    return totals;
}

void expect_close(const Totals& after, const Totals& before, double share) {
    EXPECT_NEAR(after.mass, before.mass, 1e-9 * before.mass);
    EXPECT_LT(glm::distance(after.momentum, before.momentum), share * glm::length(before.momentum));
    EXPECT_NEAR(after.angular_momentum, before.angular_momentum,
                share * std::abs(before.angular_momentum));
}

SceneObject tumbling(std::shared_ptr<const Sprite> sprite, Random& random) {
    SceneObject object = object_of(std::move(sprite), random.between(0.5, 4));
    object.angle = random.between(-180, 180);
    object.flip = random.below(2) == 1;
    object.velocity = {random.between(1, 3), random.between(-3, 3)};
    object.spin = random.between(240, 480);
    return object;
}

std::size_t shards_from(const Settings& scene, const Settings& set, const Settings& strike,
                        const Settings& flags) {
    Simulation simulation(
        scene_of({object_of(square_sprite(256))}, scene.over({{Setting::Bend, 0}})), flags);
    simulation.apply(SetAction{set});
    simulation.apply(ShatterAction{kMiddle, 1, strike});
    return simulation.stage().pieces().size();
}

TEST(Shatter, ConservesMassAndMomentumOfRandomMasksAndBox2DTakesEveryPart) {
    for (int seed = 0; seed < 100 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const SceneObject object =
            tumbling(sprite_of(painted(kMaskSize, random_mask(seed))), random);
        Simulation simulation(scene_of({object}), {{Setting::Burst, 0}, {Setting::Seed, seed}});
        const Stage& stage = simulation.stage();
        const Totals before = totals_of(stage);
        ASSERT_TRUE(simulation.apply(ShatterAction{point_on(stage.pieces()[0]), 1 + seed % 2}));
        expect_close(totals_of(stage), before, 1e-6);
        run_ticks(simulation, 3);
        EXPECT_EQ(area_of_pieces(stage) + stage.gone_area(), stage.initial_area());
        for (const Piece& piece : stage.pieces()) {
            EXPECT_LT(glm::distance(piece.motion.position, kMiddle), 10);
        }
    }
}

TEST(Shatter, MomentumHoldsThroughTheNextStepsToo) {
    for (int seed = 0; seed < 20; ++seed) {
        Random random(seed);
        Simulation simulation(scene_of({tumbling(sprite_of(ring_image(256)), random)}),
                              {{Setting::Burst, 0}, {Setting::Gravity, 0}, {Setting::Seed, seed}});
        const Totals before = totals_of(simulation.stage());
        simulation.apply(ShatterAction{point_on(simulation.stage().pieces()[0])});
        run_ticks(simulation, 5);
        expect_close(totals_of(simulation.stage()), before, 0.01);
    }
}

TEST(Shatter, AddsTheBurstAwayFromTheStrike) {
    SceneObject object = object_of(square_sprite(256));
    object.velocity = {1, 0};
    object.spin = 2 / kRadiansPerDegree;
    Simulation simulation(scene_of({object}), {{Setting::Burst, 3}});
    const Motion parent = simulation.stage().pieces()[0].motion;
    simulation.apply(ShatterAction{kMiddle});
    for (const Piece& shard : simulation.stage().pieces()) {
        const Vec2 offset = shard.motion.position - kMiddle;
        const Vec2 expected =
            parent.velocity + 2.0 * perpendicular(offset) + 3.0 * glm::normalize(offset);
        EXPECT_LT(glm::distance(shard.motion.velocity, expected), 0.05);
        EXPECT_DOUBLE_EQ(shard.motion.spin, 2);
    }
}

TEST(Shatter, FindsThePixelThroughRotationScaleAndFlip) {
    SceneObject object = object_of(square_sprite(100), 2);
    object.angle = 90;
    object.flip = true;
    const Simulation simulation(scene_of({object}), {});
    // The top left corner is mirrored to the top right, and then turned to the top left.
    EXPECT_EQ(simulation.stage().hit_test(kMiddle + Vec2(-0.99, 0.97)).value_or(Hit()).pixel,
              Pixel(1, 0));
}

TEST(Shatter, MissesThroughAHoleAndHitsWhatIsBehindIt) {
    Simulation lone(scene_of({object_of(sprite_of(ring_image(128)))}), {});
    EXPECT_FALSE(lone.apply(ShatterAction{kMiddle}));
    EXPECT_EQ(lone.stage().pieces().size(), 1U);

    Simulation layered(
        scene_of({object_of(square_sprite(128)), object_of(sprite_of(ring_image(128)))}), {});
    EXPECT_TRUE(layered.apply(ShatterAction{kMiddle}));
    EXPECT_EQ(layered.stage().pieces().front().depth, 1);
    EXPECT_EQ(layered.stage().pieces().back().depth, 0);
}

TEST(Shatter, GoesOnWhereverShardsLieUntilAllIsDust) {
    Simulation simulation(scene_of({object_of(square_sprite(24), 2)}), {});
    const Stage& stage = simulation.stage();
    int deepest = 0;
    for (int strikes = 0; strikes < 2000 && !stage.pieces().empty(); ++strikes) {
        deepest = std::max(deepest, stage.pieces().back().depth);
        ASSERT_TRUE(simulation.apply(ShatterAction{point_on(stage.pieces().back())}));
        simulation.step();
    }
    EXPECT_GE(deepest, 4);
    EXPECT_EQ(stage.gone_area(), 24 * 24);
}

TEST(Shatter, MakesTheShardsThatThePreviewPlanned) {
    Simulation simulation(scene_of({object_of(sprite_of(ring_image(128)))}), {});
    const Hit hit{0, {20, 50}};
    const Partition planned = plan_strike(simulation.stage(), hit, simulation.stage().settings())
                                  .value_or(Strike())
                                  .partition;
    simulation.apply(ShatterAction{simulation.stage().pieces()[0].placement(centre_of(hit.pixel))});
    const std::vector<RunMask> masks = separate(planned.map, planned.dust_label() + 1);
    ASSERT_EQ(std::ssize(simulation.stage().pieces()), planned.shard_count());
    for (int i = 0; i < planned.shard_count(); ++i) {
        EXPECT_EQ(simulation.stage().pieces()[i].shape->solid, masks[i]);
    }
}

TEST(Defaults, SuitASpriteOf32Pixels) {
    for (const auto& sprite :
         {square_sprite(32), load_sprite("builtin:knight"), sprite_of(ring_image(32))}) {
        for (int seed = 1; seed <= 20; ++seed) {
            Simulation simulation(scene_of({object_of(sprite)}),
                                  {{Setting::Cracks, 8}, {Setting::Seed, seed}});
            simulation.apply(ShatterAction{point_on(simulation.stage().pieces()[0]), 2});
            EXPECT_LT(20 * simulation.stage().gone_area(), simulation.stage().initial_area());
            EXPECT_GT(simulation.stage().pieces().size(), 16U);
        }
    }
}

TEST(Defaults, LetBendMoveTheCracksOfASpriteOf32Pixels) {
    const Simulation simulation(scene_of({object_of(square_sprite(32))}), {});
    for (int seed = 1; seed <= 20; ++seed) {
        const auto cracks = [&](double bend) {
            const auto plan = plan_strike(simulation.stage(), {0, {16, 16}},
                                          {{Setting::Bend, bend}, {Setting::Seed, seed}});
            return crack_mask(plan.value_or(Strike()).cracks, {{0, 0}, {32, 32}});
        };
        EXPECT_GT(4 * area_of(cut(cracks(40), cracks(0)).rest), area_of(cracks(0)))
            << "seed " << seed;
    }
}

TEST(Settings, RankSceneThenSetThenStrikeThenFlag) {
    const auto cracks = [](int count) { return Settings{{Setting::Cracks, count}}; };
    EXPECT_EQ(shards_from({}, {}, {}, {}), 5U);
    EXPECT_EQ(shards_from(cracks(3), {}, {}, {}), 3U);
    EXPECT_EQ(shards_from(cracks(3), cracks(4), {}, {}), 4U);
    EXPECT_EQ(shards_from(cracks(3), cracks(4), cracks(6), {}), 6U);
    EXPECT_EQ(shards_from(cracks(3), cracks(4), cracks(6), cracks(7)), 7U);
}

TEST(Settings, ASliderOutranksAFlag) {
    Simulation simulation(Scene(), {{Setting::Cracks, 7}});
    simulation.apply(SetAction{{{Setting::Cracks, 9}}, SettingRank::Override});
    EXPECT_EQ(simulation.stage().settings()[Setting::Cracks], 9);
}

TEST(Settings, FrictionAndBounceActOnWhatIsAlreadyThere) {
    const auto after_change = [](Setting setting, double value, Vec2 centre) {
        SceneObject box = object_of(square_sprite(32), 1);
        box.centre = centre;
        box.velocity = {3, 0};
        Simulation simulation(scene_of({box}), {});
        run_ticks(simulation, 2);
        simulation.apply(SetAction{{{setting, value}}});
        run_ticks(simulation, 60);
        return simulation.stage().pieces()[0].motion;
    };
    EXPECT_GT(after_change(Setting::Friction, 0, {2, 0.5}).velocity.x, 2.5);
    EXPECT_LT(after_change(Setting::Friction, 0.8, {2, 0.5}).velocity.x, 0.1);
    EXPECT_GT(after_change(Setting::Bounce, 0.9, {2, 2.5}).position.y, 1.2);
    EXPECT_LT(after_change(Setting::Bounce, 0, {2, 2.5}).position.y, 0.8);
}

TEST(Stage, APinnedObjectHangsUntilStruckAndItsShardsComeToRestOnTheFloor) {
    SceneObject object = object_of(square_sprite(256));
    object.pinned = true;
    Simulation simulation(scene_of({object}), {{Setting::Burst, 20}});
    run_ticks(simulation, 30);
    EXPECT_EQ(simulation.stage().pieces()[0].motion.position, kMiddle);
    simulation.apply(ShatterAction{kMiddle, 2});
    run_ticks(simulation, 1500);
    EXPECT_FALSE(simulation.stage().in_motion());
    EXPECT_EQ(simulation.stage().gone_area(), 0);
    for (const Piece& piece : simulation.stage().pieces()) {
        const Bounds bounds = piece.world_bounds();
        EXPECT_TRUE(bounds.min.y > -0.01 && bounds.min.y < 3 && bounds.min.x > -0.01 &&
                    bounds.max.x < 16.01);
    }
}

TEST(Stage, FadesOutTheSmallestShardsBeyondTheLimit) {
    Simulation simulation(scene_of({object_of(square_sprite(256))}), {{Setting::MaxPieces, 10}});
    simulation.apply(ShatterAction{kMiddle, 2});
    const Stage& stage = simulation.stage();
    ASSERT_EQ(stage.pieces().size(), 10U);
    EXPECT_EQ(area_of_pieces(stage) + stage.gone_area(), 256 * 256);
    for (const Dust& dust : stage.dust()) {
        for (const Piece& piece : stage.pieces()) {
            EXPECT_LE(dust.shape->moments.area, piece.shape->moments.area);
        }
    }
}

TEST(Stage, SpreadsADeepCascadeOverTicks) {
    Simulation simulation(scene_of({object_of(square_sprite(1024), 8)}),
                          {{Setting::MaxPieces, 10000},
                           {Setting::Cracks, 8},
                           {Setting::Gravity, 0},
                           {Setting::Burst, 0}});
    simulation.apply(ShatterAction{kMiddle, 4});
    const Stage& stage = simulation.stage();
    const auto shallow = [&] {
        return std::ranges::count_if(stage.pieces(),
                                     [](const Piece& piece) { return piece.depth < 4; });
    };
    EXPECT_GT(shallow(), 50);
    for (int tick = 0; tick < 12; ++tick) {
        const std::size_t before = stage.pieces().size();
        simulation.step();
        EXPECT_LT(stage.pieces().size(), before + 2 * kShardsPerTick);
    }
    EXPECT_EQ(shallow(), 0);
    EXPECT_EQ(area_of_pieces(stage) + stage.gone_area(), 1024 * 1024);
}

TEST(Stage, APileSleepsAndWakesWhenUndermined) {
    SceneObject shelf = object_of(sprite_of(Image({160, 4}, {9, 9, 9, 255})), 0.4);
    shelf.centre = {8, 2};
    shelf.pinned = true;
    Simulation simulation(scene_of({shelf, object_of(square_sprite(512), 3)}),
                          {{Setting::Cracks, 7}, {Setting::Burst, 0.5}});
    simulation.apply(ShatterAction{kMiddle, 3});
    run_ticks(simulation, 600);
    ASSERT_FALSE(simulation.in_motion());
    simulation.apply(DeleteAction{.object = "test"});
    run_ticks(simulation, 120);
    for (const Piece& piece : simulation.stage().pieces()) {
        EXPECT_LT(piece.motion.position.y, 2.2);
        EXPECT_GT(piece.motion.position.y, 0);
    }
}

TEST(Stage, TwoRunsAgreeAtEveryTickAndAnotherSeedDoesNot) {
    const Scene scene = scene_of({object_of(sprite_of(ring_image(128)))});
    std::array runs{Simulation(scene, {}), Simulation(scene, {}),
                    Simulation(scene, {{Setting::Seed, 2}})};
    for (int tick = 0; tick < 120; ++tick) {
        for (Simulation& run : runs) {
            if (tick % 30 == 0) {
                run.apply(ShatterAction{point_on(run.stage().pieces()[0])});
            }
            run.step();
        }
        ASSERT_EQ(runs[0].hash(), runs[1].hash());
        ASSERT_NE(runs[0].hash(), runs[2].hash());
    }
}

TEST(Sprite, LowersAThresholdThatNoPixelReaches) {
    const Simulation simulation(scene_of({object_of(sprite_of(Image({40, 40}, {9, 9, 9, 20})))}),
                                {});
    EXPECT_EQ(simulation.stage().initial_area(), 1600);
}

TEST(Sprite, TellsPixelArtFromPhotographs) {
    Random random(1);
    Image grey_photo({64, 64});
    for (Rgba& pixel : grey_photo.pixels()) {
        const auto level = static_cast<std::uint8_t>(random.below(100));
        pixel = {level, level, level, 255};
    }
    EXPECT_TRUE(load_sprite("builtin:knight")->is_pixel_art());
    EXPECT_FALSE(load_sprite("builtin:plate")->is_pixel_art());
    EXPECT_FALSE(square_sprite(32)->is_pixel_art());
    EXPECT_FALSE(sprite_of(grey_photo)->is_pixel_art());
}

}  // namespace
}  // namespace shatterbox
