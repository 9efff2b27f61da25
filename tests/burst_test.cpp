#include <gmock/gmock.h>

#include "formats/sprite_file.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

constexpr int kBurstSeeds = 10;
constexpr Settings kLivelyBurst{
    {Setting::Shards, 150}, {Setting::BurstSpin, 300}, {Setting::Tumble, 1}, {Setting::Gravity, 0}};
constexpr Settings kSlowStages{
    {Setting::CrackTime, 0.2}, {Setting::CrackHold, 0.3}, {Setting::ReleaseTime, 0.1}};

Scene hanging_sheet(const Settings& settings, bool has_walls = false) {
    SceneObject sheet = object_of(load_sprite("builtin:sheet:200x200"));
    sheet.name = "sheet";
    sheet.pinned = true;
    Scene scene = scene_of({sheet}, settings);
    scene.has_walls = has_walls;
    return scene;
}

Simulation struck_sheet(const Settings& settings, int seed, bool has_walls = false) {
    Simulation simulation(hanging_sheet(settings, has_walls), {{Setting::Seed, seed}});
    simulation.apply(ShatterAction{kMiddle});
    return simulation;
}

Vec3 velocity_in_space(const Piece& piece) {
    return piece.loose ? piece.loose->plate.velocity : Vec3(piece.motion.velocity, 0);
}

/// Of the sheet's shards that come from so many pixels from its middle.
Vec3 mean_velocity(const Stage& stage, Range pixels = {0, 1000}) {
    Vec3 sum(0);
    double count = 0;
    for (const Piece& piece : stage.pieces()) {
        const double distance = glm::distance(piece.shape->moments.centroid, Vec2(100));
        if (piece.object == 0 && distance >= pixels.min && distance <= pixels.max) {
            sum += velocity_in_space(piece);
            ++count;
        }
    }
    return sum / count;
}

int waiting_shards(const Stage& stage) {
    return static_cast<int>(
        std::ranges::count_if(stage.pieces(), [](const Piece& piece) { return !!piece.release; }));
}

const Piece& largest_shard(const Stage& stage) {
    return *std::ranges::max_element(stage.pieces(), {},
                                     [](const Piece& piece) { return piece.shape->moments.area; });
}

TEST(Burst, ALivelyOneHasSlowShardsAndFastOnesAndLeansAnotherWayForEachSeed) {
    Bounds leanings;
    for (int seed = 1; seed <= kBurstSeeds; ++seed) {
        const Simulation simulation = struck_sheet(kLivelyBurst, seed);
        std::vector<double> speeds;
        for (const Piece& piece : simulation.stage().pieces()) {
            speeds.push_back(glm::length(piece.motion.velocity));
        }
        std::ranges::sort(speeds);
        const double median = speeds[speeds.size() / 2];
        EXPECT_LT(speeds[speeds.size() / 10], 0.35 * median) << seed;
        EXPECT_GT(speeds.back(), 3.5 * median) << seed;
        leanings.include(Vec2(mean_velocity(simulation.stage())));
    }
    EXPECT_GT(std::min(leanings.size().x, leanings.size().y), 0.4);
}

TEST(Burst, AClassicOneIsEven) {
    const Simulation simulation = struck_sheet({{Setting::Pattern, 0}}, 1);
    for (const Piece& piece : simulation.stage().pieces()) {
        EXPECT_NEAR(glm::length(piece.motion.velocity), 2, 1e-9);
        EXPECT_EQ(piece.motion.spin, 0);
    }
}

TEST(Push, NearShardsGetMostOfItInThePlaneAndOutOfIt) {
    for (int seed = 1; seed <= kBurstSeeds; ++seed) {
        for (const double tumble : {0, 1}) {
            const Simulation simulation = struck_sheet({{Setting::Shards, 150},
                                                        {Setting::Burst, 0},
                                                        {Setting::Tumble, tumble},
                                                        {Setting::PushX, -10}},
                                                       seed);
            EXPECT_LT(mean_velocity(simulation.stage(), {0, 30}).x, -6) << seed;
            EXPECT_THAT(mean_velocity(simulation.stage(), {90, 150}).x,
                        testing::AllOf(testing::Gt(-3.5), testing::Lt(-0.3)));
            EXPECT_NEAR(mean_velocity(simulation.stage()).y, 0, 0.6);
            EXPECT_EQ(largest_shard(simulation.stage()).in_plane(), tumble == 0);
            const Piece& shard = largest_shard(simulation.stage());
            EXPECT_NEAR(shard.kick.velocity.x, shard.motion.velocity.x * 200 / 4, 1e-6);
        }
    }
}

TEST(Push, AHardOneCarriesMoreOfThePiece) {
    for (int seed = 1; seed <= kBurstSeeds; ++seed) {
        const auto share_at_rim = [&](double push) {
            const Simulation simulation = struck_sheet(
                {{Setting::Shards, 150}, {Setting::Burst, 0}, {Setting::PushX, push}}, seed);
            return mean_velocity(simulation.stage(), {90, 150}).x / push;
        };
        EXPECT_GT(share_at_rim(20), 2 * share_at_rim(4)) << seed;
    }
}

TEST(Push, ShardsFlyPastTheLensEvenWithNoTumbleAndAreNeverSeenFromBehindIt) {
    for (int seed = 1; seed <= kBurstSeeds; ++seed) {
        const Settings settings{{Setting::Shards, seed <= 5 ? 60 : 3},
                                {Setting::Gravity, 0},
                                {Setting::PushZ, seed % 3 == 0 ? 100 : 20}};
        Simulation simulation = struck_sheet(settings, seed, seed % 2 == 0);
        const Stage& stage = simulation.stage();
        const double eye = Space::of_arena(stage.arena()).eye.z;
        double nearest = 0;
        const auto measure = [&](const Placed& placed) {
            for (const Vec2 vertex : placed.shape->collider.outlines.front()) {
                nearest = std::max(nearest, placed.face_at(1)(vertex).z);
            }
        };
        for (int tick = 0; tick < 150; ++tick) {
            simulation.step();
            std::ranges::for_each(stage.pieces(), measure);
            std::ranges::for_each(stage.dust(), measure);
        }
        EXPECT_THAT(nearest / eye, testing::AllOf(testing::Gt(0.72), testing::Lt(0.97))) << seed;
        EXPECT_GT(stage.gone_area(), 0);
        EXPECT_EQ(area_of_pieces(stage) + stage.gone_area(), stage.initial_area());
    }
}

TEST(Push, InARoomShardsComeToRestOnTheFloorWellBeforeThePlane) {
    for (int seed = 1; seed <= kBurstSeeds; ++seed) {
        Simulation simulation =
            struck_sheet({{Setting::Shards, 40}, {Setting::PushZ, 5}}, seed, true);
        run_ticks(simulation, 600);
        EXPECT_FALSE(simulation.in_motion()) << seed;
        double nearest = 0;
        for (const Piece& piece : simulation.stage().pieces()) {
            nearest = std::max(nearest, piece.loose->plate.position.z);
            EXPECT_LT(piece.motion.position.y, 0.6);
        }
        EXPECT_GT(nearest, 4);
    }
}

TEST(Push, ReachesAShardInFlightAndTheShardsOfACoarseStrike) {
    Simulation flying = struck_sheet({{Setting::Tumble, 1}, {Setting::Gravity, 0}}, 1);
    const Vec2 point = point_on(largest_shard(flying.stage()));
    const double before = mean_velocity(flying.stage()).x;
    flying.apply(ShatterAction{point, 1, {{Setting::PushX, 50}, {Setting::Shards, 40}}});
    EXPECT_GT(mean_velocity(flying.stage()).x, before + 3);

    const Settings many{{Setting::Shards, 2600}, {Setting::MinArea, 1}, {Setting::PushY, 10}};
    Simulation coarse = struck_sheet(many.over(kSlowStages.over(kLivelyBurst)), 1);
    run_ticks(coarse, 37);
    EXPECT_GT(mean_velocity(coarse.stage(), {0, 30}).y, 6);
}

TEST(Push, ABallOrABlastSetsItAndTheSettingIsOnlyForStrikes) {
    const Settings settings{{Setting::Tumble, 1}, {Setting::Gravity, 0}, {Setting::PushX, -50}};
    for (int seed = 1; seed <= kBurstSeeds; ++seed) {
        Scene scene = hanging_sheet(settings);
        SceneObject ball = placed(load_sprite("builtin:ball"), {5, 4.5}, 0.8);
        ball.name = "ball";
        ball.material = material_named("metal");
        ball.velocity = {20, 0};
        scene.objects.push_back(ball);
        Simulation hit(scene, {{Setting::Seed, seed}, {Setting::Burst, 0}});
        run_ticks(hit, 6);
        EXPECT_GT(mean_velocity(hit.stage()).x, 2) << seed;

        Simulation blasted(hanging_sheet(settings), {{Setting::Seed, seed}});
        blasted.apply(BlastAction{.centre = {5.8, 4.5}, .radius = 0.5, .force = 30});
        EXPECT_GT(mean_velocity(blasted.stage()).x, 1) << seed;
    }
}

TEST(StruckAgain, AWaitingShardGoesWithTheRest) {
    for (const Settings& second : {Settings{{Setting::Shards, 6}}, Settings{{Setting::Reach, 0.15}},
                                   Settings{{Setting::Shards, 2600}, {Setting::MinArea, 1}}}) {
        for (int seed = 1; seed <= (second[Setting::Shards] > 6 ? 1 : kBurstSeeds); ++seed) {
            Simulation simulation = struck_sheet(
                Settings{{Setting::Shards, 8}}.over(kSlowStages.over(kLivelyBurst)), seed);
            run_ticks(simulation, 25);
            const std::size_t before = simulation.stage().pieces().size();
            simulation.apply(ShatterAction{point_on(largest_shard(simulation.stage())), 1, second});
            EXPECT_GT(simulation.stage().pieces().size(), before);
            run_ticks(simulation, 11);
            EXPECT_EQ(waiting_shards(simulation.stage()), 0) << seed;
            EXPECT_TRUE(std::ranges::none_of(simulation.stage().pieces(), &Piece::in_plane));
        }
    }
}

TEST(StruckAgain, ASlowShardInTheAirGoesOnFalling) {
    Simulation simulation = struck_sheet({{Setting::Burst, 0}}, 1);
    simulation.step();
    simulation.apply(ShatterAction{point_on(largest_shard(simulation.stage())), 1, kSlowStages});
    run_ticks(simulation, 20);
    for (const Piece& piece : simulation.stage().pieces()) {
        EXPECT_LT(piece.motion.velocity.y, -2);
    }
}

TEST(StruckAgain, AStrikeByNamePassesFlyingShardsToReachWhatStands) {
    const Settings hole{{Setting::Reach, 0.4}, {Setting::PushZ, 3}, {Setting::Burst, 3}};
    for (int seed = 1; seed <= kBurstSeeds; ++seed) {
        Simulation simulation = struck_sheet(hole.over(kLivelyBurst), seed);
        run_ticks(simulation, 20);
        const auto& pieces = simulation.stage().pieces();
        const auto slab = std::ranges::find_if(pieces, &Piece::is_slab);
        ASSERT_NE(slab, pieces.end()) << seed;
        const auto hides_slab = [&](const Piece& piece) {
            const std::optional<Hit> hit = simulation.stage().hit_test(point_on(piece));
            return hit && !pieces[hit->piece].in_plane() &&
                   slab->shape->is_solid_at(pixel_at(slab->placement.unapply(point_on(piece))));
        };
        const auto shard = std::ranges::find_if(pieces, hides_slab);
        ASSERT_NE(shard, pieces.end()) << seed;
        const auto area = slab->shape->moments.area;
        simulation.apply(ShatterAction{.point = point_on(*shard), .object = "sheet"});
        EXPECT_TRUE(std::ranges::none_of(simulation.stage().pieces(), [&](const Piece& piece) {
            return piece.is_slab && piece.shape->moments.area >= area;
        })) << seed;
    }
}

TEST(Landings, AreAnnouncedWithTheirPieceAndItsPicture) {
    for (const double tumble : {0, 1}) {
        Simulation simulation = struck_sheet({{Setting::Tumble, tumble}}, 1, true);
        int landings = 0;
        for (int tick = 0; tick < 120; ++tick) {
            simulation.step();
            for (const Event& event : simulation.take_events()) {
                if (event.kind == Event::Kind::Landing) {
                    ASSERT_TRUE(event.sprite && event.broken.shape);
                    EXPECT_EQ(simulation.stage().size_of(event.broken), event.size);
                    landings += event.broken.in_plane() == (tumble == 0) ? 1 : 0;
                }
            }
        }
        EXPECT_GT(landings, 5);
    }
}

}  // namespace
}  // namespace shatterbox
