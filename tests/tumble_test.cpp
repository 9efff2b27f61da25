#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "formats/preset_file.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "play/palette.hpp"
#include "play/session.hpp"
#include "support/monkey.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

constexpr Vec2 kPaneMiddle{8, 4.5};

Settings play_with(const Settings& changes = {}) {
    return changes.over(load_preset(kPlayPreset).settings);
}

Scene hanging_pane(const Settings& settings) {
    SceneObject pane = object_of(load_sprite("builtin:pane"));
    pane.name = "pane";
    pane.pinned = true;
    pane.material = material_named("glass");
    return scene_of({pane}, settings);
}

Simulation struck_pane(const Settings& settings, int ticks) {
    Simulation simulation(hanging_pane(settings), {});
    simulation.apply(ShatterAction{kPaneMiddle});
    run_ticks(simulation, ticks);
    return simulation;
}

template <class Measure>
double median_over(std::span<const Piece> pieces, Measure measure) {
    std::vector<double> values;
    std::ranges::transform(pieces, std::back_inserter(values), measure);
    std::ranges::sort(values);
    return values.at(values.size() / 2);
}

double spin_of(const Piece& piece) {
    return std::abs(piece.motion.spin) / kRadiansPerDegree;
}

const Piece& largest_loose(const Stage& stage) {
    return *std::ranges::max_element(stage.pieces(), {}, [](const Piece& piece) {
        return piece.in_plane() ? 0 : piece.shape->moments.area;
    });
}

const Piece& whole_named(const Stage& stage, const std::string& name) {
    return *std::ranges::find(stage.pieces(), stage.find_object(name), &Piece::object);
}

TEST(Tumble, AStrikeOnTheShowcasesCrateBringsTheKnightDown) {
    const Scene showcase = load_scene("builtin:showcase");
    for (int seed = 1; seed <= 10; ++seed) {
        Simulation simulation(showcase, {{Setting::Seed, seed}});
        simulation.apply(ShatterAction{{12.5, 1.1}});
        run_ticks(simulation, 120);
        EXPECT_LT(whole_named(simulation.stage(), "knight").motion.position.y, 2.3) << seed;
    }
}

TEST(Tumble, ShardsSpinAndTheSmallOnesMost) {
    const Simulation simulation = struck_pane(play_with(), 15);
    std::vector<Piece> shards = simulation.stage().contents().pieces.all();
    EXPECT_GT(median_over(shards, spin_of), 45);
    std::ranges::sort(shards, {}, [](const Piece& piece) { return piece.shape->moments.area; });
    const auto small = std::span(shards).first(shards.size() / 4);
    const auto large = std::span(shards).last(shards.size() / 4);
    EXPECT_GT(median_over(small, spin_of), 2 * median_over(large, spin_of));
    const auto sideways = [](const Piece& piece) { return std::abs(piece.motion.velocity.x); };
    EXPECT_GT(median_over(small, sideways), median_over(large, sideways));

    const Simulation flat = struck_pane({{Setting::BurstSpin, 300}}, 0);
    EXPECT_NEAR(median_over(flat.stage().pieces(), spin_of), 300, 100);
    EXPECT_TRUE(std::ranges::all_of(flat.stage().pieces(), &Piece::in_plane));
}

TEST(Tumble, KnocksOutThatShareOfTheAreaAndTheSmallShardsFirst) {
    for (const double share : {0.2, 0.5, 0.8}) {
        const Simulation simulation = struck_pane({{Setting::Tumble, share}}, 0);
        std::array<std::vector<Piece>, 2> by_plane;
        std::int64_t out = 0;
        for (const Piece& piece : simulation.stage().pieces()) {
            by_plane[piece.in_plane() ? 1 : 0].push_back(piece);
            out += piece.in_plane() ? 0 : piece.shape->moments.area;
            EXPECT_EQ(static_cast<bool>(piece.body), piece.in_plane());
        }
        EXPECT_NEAR(
            static_cast<double>(out) / static_cast<double>(simulation.stage().initial_area()),
            share, 0.04);
        const auto area = [](const Piece& piece) { return piece.shape->moments.area; };
        EXPECT_LT(median_over(by_plane[0], area), median_over(by_plane[1], area));
    }
}

TEST(Tumble, EveryShardEndsLyingAsleepInTheRoomWhateverTheSurface) {
    for (const Settings& surface :
         {Settings(), Settings{{Setting::Friction, 0}, {Setting::Bounce, 1}},
          Settings{{Setting::Thickness, 1}, {Setting::BurstSpin, 3600}, {Setting::Burst, 20}},
          Settings{{Setting::Thickness, 0}, {Setting::Burst, 0}, {Setting::Cracks, 1}}}) {
        Session session(hanging_pane(surface.over(play_with({{Setting::Tumble, 1}}))), {});
        session.act(ShatterAction{kPaneMiddle});
        while (session.simulation().in_motion() && session.stage().tick() < 1500) {
            session.advance();
        }
        const nlohmann::json report = nlohmann::json::parse(session.report());
        Bounds spread;
        for (const nlohmann::json& piece : report["pieces"]) {
            EXPECT_FALSE(piece["in_plane"] || piece["awake"]) << piece;
            EXPECT_GT(piece["tilt"], 45);
            EXPECT_THAT(piece["y"].get<double>(), testing::AllOf(testing::Ge(0), testing::Le(1.5)));
            spread.include(Vec2(piece["x"].get<double>(), piece["z"].get<double>()));
        }
        EXPECT_TRUE(spread.min.x > 0 && spread.max.x < 16 && spread.min.y > -2.7);
        EXPECT_TRUE(spread.min.y < -0.3 && spread.max.y > 0.3);
        EXPECT_EQ(report["area"]["pieces"], report["area"]["initial"]);
    }
}

TEST(Tumble, AShardCanBeStruckWhereItIsSeenInTheAirAndOnTheFloor) {
    for (const int ticks : {25, 400}) {
        Simulation simulation = struck_pane(play_with({{Setting::Tumble, 1}}), ticks);
        const Stage& stage = simulation.stage();
        const Vec2 point = point_on(largest_loose(stage));
        const Piece struck = stage.pieces()[stage.hit_test(point).value_or(Hit{~0U}).piece];
        const int first_new = stage.contents().next_id;
        ASSERT_TRUE(simulation.apply(ShatterAction{point}));
        EXPECT_FALSE(stage.find_piece(struck.id));
        EXPECT_GT(stage.contents().next_id, first_new + 2);
        for (const Piece& piece : stage.pieces()) {
            const Vec2 middle = piece.shape->moments.centroid;
            if (piece.id >= first_new) {
                EXPECT_TRUE(piece.awake && !piece.in_plane());
                EXPECT_LT(glm::distance(piece.placement(middle), struck.placement(middle)), 0.03);
            }
        }
        EXPECT_EQ(fault_in(stage), std::nullopt);
    }
}

TEST(Tumble, ABlastScattersWhatLiesOnTheFloorAndUndoPutsItBack) {
    Simulation simulation = struck_pane(play_with({{Setting::Tumble, 1}}), 400);
    ASSERT_FALSE(simulation.in_motion());
    const std::uint64_t at_rest = simulation.hash();
    simulation.apply(BlastAction{{8, 0.2}});
    run_ticks(simulation, 12);
    EXPECT_GT(
        std::ranges::count_if(simulation.stage().pieces(),
                              [](const Piece& piece) { return piece.motion.position.y > 0.4; }),
        20);
    EXPECT_EQ(simulation.stage().contents().scorches.size(), 1U);
    simulation.apply(UndoAction{});
    run_ticks(simulation, 5);
    EXPECT_EQ(simulation.hash(), at_rest);
    EXPECT_TRUE(simulation.stage().contents().scorches.empty());
}

TEST(Tumble, AShardIsLiftedFromTheFloorAndPutDownWithoutComingIntoPlay) {
    Simulation simulation =
        struck_pane(play_with({{Setting::Tumble, 1}, {Setting::Chips, 0}}), 400);
    const Stage& stage = simulation.stage();
    const std::vector<Piece> shards = stage.contents().pieces.all();
    for (const Piece& lying : shards) {
        const Vec2 point = point_on(lying);
        SCOPED_TRACE(lying.id);
        const Piece& held = stage.pieces()[stage.hit_test(point).value_or(Hit()).piece];
        const Vec2 pixel = held.placement.unapply(point);
        const double least_tilt = held.loose->plate.footing.heap > 0 ? 0 : 75;
        const auto drag_to = [&](Vec2 target) {
            simulation.apply(DragAction{target});
            run_ticks(simulation, 60);
            EXPECT_LT(glm::distance(held.placement(pixel), target), 0.1);
            return held.loose->plate.tilt() / kRadiansPerDegree;
        };
        ASSERT_TRUE(simulation.apply(GrabAction{point}));
        ASSERT_FALSE(held.in_plane());
        EXPECT_GE(drag_to(point), least_tilt);
        EXPECT_LT(drag_to({8, 6}), 5);
        EXPECT_GE(drag_to({5, point.y}), least_tilt);
        simulation.apply(DragAction{{-3, -3}});  // Beyond the corner of the floor.
        run_ticks(simulation, 60);
        simulation.apply(ReleaseAction{});
        run_ticks(simulation, 30);
        EXPECT_FALSE(held.awake);
        simulation.apply(UndoAction{});
    }
}

TEST(Tumble, PinningAShardFromTheFloorBringsItBackIntoPlay) {
    Simulation simulation = struck_pane(play_with({{Setting::Tumble, 1}}), 400);
    const Stage& stage = simulation.stage();
    ASSERT_TRUE(simulation.apply(PinAction{point_on(largest_loose(stage))}));
    ASSERT_EQ(std::ranges::count_if(stage.pieces(), &Piece::in_plane), 1);
    EXPECT_GE(std::ranges::find_if(stage.pieces(), &Piece::in_plane)->world_bounds().min.y, -1e-9);
}

TEST(Tumble, TheSideOfALyingShardCanBeClickedToo) {
    const Simulation simulation =
        struck_pane({{Setting::Tumble, 1}, {Setting::Thickness, 0.3}, {Setting::Cracks, 1}}, 400);
    Bounds face;
    for (const Piece& shard : simulation.stage().pieces()) {
        face.include(shard.world_bounds());
    }
    int on_side = 0;
    for (int step = 0; step < 100; ++step) {
        const double x = face.min.x + face.size().x * step / 100;
        on_side += simulation.stage().hit_test({x, face.min.y - 0.01}) ? 1 : 0;
    }
    EXPECT_GT(on_side, 0);
    EXPECT_FALSE(simulation.stage().hit_test({face.centre().x, -2}));
}

TEST(Tumble, AReplayFromAFileMatchesAndTheHashCoversDepth) {
    Session session(hanging_pane(play_with()), {});
    session.act(ShatterAction{kPaneMiddle});
    for (int tick = 0; tick < 150; ++tick) {
        session.advance();
        if (tick == 3 || tick == 30 || tick == 100) {
            session.act(ShatterAction{point_on(largest_loose(session.stage()))});
        } else if (tick == 5 || tick == 110) {
            session.act(UndoAction{});
        }
    }
    const std::filesystem::path file = testing::TempDir() + "tumble-replay.json";
    save_scene(session.as_replay(), file);
    Session again(load_scene(file.string()), {});
    std::filesystem::remove(file);
    while (again.stage().tick() < session.stage().tick()) {
        again.advance();
    }
    EXPECT_EQ(again.simulation().hash(), session.simulation().hash());

    // These differ only in how deep each shard's centre lies.
    const auto hash_with = [](double thickness) {
        return struck_pane({{Setting::Tumble, 1}, {Setting::Thickness, thickness}}, 0).hash();
    };
    EXPECT_NE(hash_with(0.01), hash_with(0.02));
}

TEST(Stages, APieceHoldsAndThenLetsGoFromTheStrikeToTheRim) {
    Simulation simulation = struck_pane(
        {{Setting::CrackTime, 0.5}, {Setting::CrackHold, 0.5}, {Setting::ReleaseTime, 1}}, 0);
    const std::vector<Piece> start = simulation.stage().contents().pieces.all();
    std::map<double, int> first_moves;  // By distance from the strike.
    std::ptrdiff_t sounds = 0;
    while (simulation.stage().tick() < 122) {
        EXPECT_TRUE(simulation.in_motion());
        simulation.step();
        sounds += std::ranges::count(simulation.take_events(), Event::Kind::Release, &Event::kind);
        for (const Piece& before : start) {
            const std::optional<std::size_t> index = simulation.stage().find_piece(before.id);
            if (!index ||
                simulation.stage().pieces()[*index].motion.position != before.motion.position) {
                first_moves.try_emplace(glm::distance(before.motion.position, kPaneMiddle),
                                        simulation.stage().tick());
            }
        }
    }
    ASSERT_EQ(first_moves.size(), start.size());
    EXPECT_EQ(first_moves.begin()->second, 61);
    EXPECT_EQ(first_moves.rbegin()->second, 121);
    int latest = 0;
    for (const auto& [distance, tick] : first_moves) {
        EXPECT_GE(tick, latest - 1) << distance;
        latest = tick;
    }
    EXPECT_EQ(sounds, 1);
}

TEST(Stages, APieceInFlightFliesOnWhileItHolds) {
    Scene scene = hanging_pane({{Setting::CrackHold, 1}, {Setting::Gravity, 0}});
    scene.objects[0].pinned = false;
    scene.objects[0].velocity = {2, 0};
    Simulation simulation(scene, {});
    simulation.apply(ShatterAction{kPaneMiddle});
    run_ticks(simulation, 30);
    for (const Piece& piece : simulation.stage().pieces()) {
        EXPECT_LT(glm::distance(piece.motion.velocity, Vec2(2, 0)), 0.05);
    }
}

TEST(Presets, ClassicOverPlayIsTheBreakOfAFileThatNamesNeither) {
    const Simulation plain = struck_pane({}, 90);
    const Simulation classic =
        struck_pane(load_preset(kClassicPreset).settings.over(play_with()), 90);
    EXPECT_EQ(classic.hash(), plain.hash());
    for (const Piece& piece : plain.stage().pieces()) {
        EXPECT_TRUE(piece.in_plane() && piece.thickness == 0);
    }
}

TEST(Presets, EveryBuiltInSandboxUsesPlay) {
    for (const std::string& name : builtin_names("assets/scenes/", ".json")) {
        const Settings settings = load_scene("builtin:" + name).settings;
        EXPECT_EQ(load_preset(kPlayPreset).settings.over(settings), settings) << name;
    }
}

TEST(Weights, OneBallLeavesMostOfTheStoneTowerWhereItWas) {
    const auto share_thrown = [](const Settings& flags) {
        const Scene tower = load_scene("builtin:stone-tower");
        Simulation simulation(tower, flags);
        simulation.apply(ThrowAction{load_sprite("builtin:ball"), {4.5, 4}, {20, 0}});
        run_ticks(simulation, 180);
        double thrown = 0;
        for (const SceneObject& object : tower.objects) {
            const double x = whole_named(simulation.stage(), object.name).motion.position.x;
            thrown += std::abs(x - object.centre.x) > 2 ? 1 : 0;
        }
        return thrown / static_cast<double>(tower.objects.size());
    };
    EXPECT_LT(share_thrown({}), 0.1);
    EXPECT_GT(share_thrown({{Setting::Weights, 0}}), 0.2);
}

TEST(Weights, EveryBuiltInPictureHasANaturalMaterial) {
    for (const std::string& name : builtin_names("assets/sprites/", ".png")) {
        EXPECT_THAT(material_names(),
                    testing::Contains(palette_entry(name).value_or(PaletteEntry()).material))
            << name;
    }
}

TEST(Goals, AShardOutOfThePlaneCountsAsBelowAndAsBrokenButNeverAsInTheBin) {
    const auto outcome_of = [](const std::string& goal, double tumble) {
        Session session(
            parse_scene(
                R"({"objects": [{"image": "builtin:pane", "y": 3, "height": 2, "pinned": true}],
            "settings": {"burst": 0, "crack_hold": 3}, "tools": {"shatter": 1}, "goal": )" +
                    goal + "}",
                "level.json"),
            {{Setting::Tumble, tumble}});
        session.act(ShatterAction{{8, 3}});
        play_to_verdict(session);
        return session.outcome();
    };
    const std::string below = R"({"kind": "below", "y": 0.2})";
    EXPECT_EQ(outcome_of(below, 1), Outcome::Won);
    EXPECT_EQ(outcome_of(below, 0), Outcome::Lost);
    const std::string bin =
        R"({"kind": "bin", "bin": {"x": 2, "y": 0, "width": 12, "height": 1.8}})";
    EXPECT_EQ(outcome_of(bin, 1), Outcome::Lost);
    EXPECT_EQ(outcome_of(bin, 0), Outcome::Won);
    EXPECT_EQ(outcome_of(R"({"kind": "break", "largest": 0.6})", 1), Outcome::Won);
}

}  // namespace
}  // namespace shatterbox
