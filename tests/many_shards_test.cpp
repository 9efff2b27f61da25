#include <gtest/gtest.h>

#include <map>

#include "play/session.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

constexpr int kManyShards = 2600;
constexpr int kLastReleaseTick = 8;

/// As the preset `play` has them.
Settings stages_of_play(int seed) {
    return {{Setting::Shards, kManyShards}, {Setting::MaxPieces, 10000}, {Setting::Seed, seed},
            {Setting::Tumble, 0.75},        {Setting::BurstSpin, 420},   {Setting::CrackTime, 0.05},
            {Setting::CrackHold, 0.02},     {Setting::ReleaseTime, 0.06}};
}

Scene pane_to_pulverise(int seed, bool is_framed = false) {
    SceneObject pane = object_of(square_sprite(200), 3);
    pane.anchored = is_framed;
    return scene_of({pane}, stages_of_play(seed));
}

ShatterAction off_centre(const Settings& settings = {}, int depth = 1) {
    return {kMiddle + Vec2(0.4, 0.3), depth, settings};
}

/// By the first pixel of each piece: its area, and the tick in which it lets go.
using Timetable = std::map<std::pair<int, int>, std::pair<std::int64_t, int>>;

Timetable timetable_of(const Stage& stage) {
    Timetable table;
    for (const Piece& piece : stage.pieces()) {
        table[{piece.shape->solid[0].y, piece.shape->solid[0].x0}] = {
            piece.shape->moments.area, piece.release ? piece.release->ticks : piece.release_tick};
    }
    return table;
}

double share_in_plane(const Stage& stage) {
    double area = 0;
    for (const Piece& piece : stage.pieces()) {
        const bool stays = piece.release ? !piece.release->leaves_plane : piece.in_plane();
        area += stays ? static_cast<double>(piece.shape->moments.area) : 0;
    }
    return area / static_cast<double>(stage.initial_area());
}

TEST(ManyShards, WithStagesComeOverTicksAndLoseNoPixel) {
    for (int seed = 1; seed <= 10; ++seed) {
        SCOPED_TRACE(seed);
        Simulation simulation(pane_to_pulverise(seed), {});
        const Stage& stage = simulation.stage();
        simulation.apply(off_centre());
        std::ptrdiff_t made = 0;
        for (int tick = 0; tick <= 5; ++tick) {
            EXPECT_LT(std::ssize(stage.pieces()) - made, kManyShards / 2) << tick;
            made = std::ssize(stage.pieces());
            ASSERT_EQ(area_of_pieces(stage), stage.initial_area()) << tick;
            simulation.step();
        }
        EXPECT_NEAR(static_cast<double>(made), kManyShards, 0.02 * kManyShards);
        EXPECT_NEAR(share_in_plane(stage), 0.25, 0.08);
    }
}

TEST(ManyShards, AreThoseOfAStrikeMadeAtOnceAndLetGoAsEarly) {
    Simulation at_once(pane_to_pulverise(3), {});
    at_once.shatter_pixel(at_once.stage().nearest_hit(0, off_centre().point), 1);
    EXPECT_GT(at_once.stage().pieces().size(), 0.98 * kManyShards);
    Simulation spread(pane_to_pulverise(3), {});
    spread.apply(off_centre());
    run_ticks(spread, kLastReleaseTick);

    const Timetable expected = timetable_of(at_once.stage());
    const Timetable found = timetable_of(spread.stage());
    ASSERT_EQ(found.size(), expected.size());
    int mistimed = 0;
    for (const auto& [pixel, entry] : expected) {
        ASSERT_TRUE(found.contains(pixel));
        ASSERT_EQ(found.at(pixel).first, entry.first);
        ASSERT_NEAR(found.at(pixel).second, entry.second, 1);
        mistimed += found.at(pixel).second != entry.second ? 1 : 0;
    }
    EXPECT_LT(mistimed, kManyShards / 5);
    for (const Piece& piece : spread.stage().pieces()) {
        ASSERT_FALSE(piece.release);
        ASSERT_EQ(piece.depth, 1);
    }
}

TEST(ManyShards, WithNoStagesAreAllMadeAtOnce) {
    Simulation simulation(pane_to_pulverise(1), {});
    simulation.apply(
        off_centre({{Setting::CrackTime, 0}, {Setting::CrackHold, 0}, {Setting::ReleaseTime, 0}}));
    EXPECT_GT(simulation.stage().pieces().size(), 0.98 * kManyShards);
}

TEST(ManyShards, SoundOnce) {
    Simulation simulation(pane_to_pulverise(1), {});
    simulation.apply(off_centre({{Setting::CrackTime, 0.25}}));
    std::map<Event::Kind, int> heard;
    for (int tick = 0; tick < 21; ++tick) {
        for (const Event& event : simulation.take_events()) {
            ++heard[event.kind];
        }
        simulation.step();
    }
    EXPECT_EQ(heard[Event::Kind::Break], 1);
    EXPECT_EQ(heard[Event::Kind::Release], 1);
}

TEST(ManyShards, LeaveSomeInAFrameAndOweTheirDepth) {
    Simulation simulation(pane_to_pulverise(1, true), {});
    simulation.apply(off_centre({{Setting::CrackHold, 1}}, 2));
    run_ticks(simulation, 5);
    const Stage& stage = simulation.stage();
    EXPECT_GT(stage.pieces().size(), 0.98 * kManyShards);
    for (const Piece& piece : stage.pieces()) {
        ASSERT_EQ(piece.pinned, stage.object_of(piece).frame_holds(*piece.shape));
        ASSERT_TRUE(piece.owed);
    }
    EXPECT_TRUE(std::ranges::any_of(stage.pieces(), &Piece::pinned));
}

TEST(ManyShards, OfAHoleComeOverTicksWhileItsSlabWaits) {
    Simulation simulation(pane_to_pulverise(1), {});
    simulation.apply(off_centre({{Setting::Reach, 1}, {Setting::MinArea, 1}}));
    const Stage& stage = simulation.stage();
    const std::size_t at_first = stage.pieces().size();
    run_ticks(simulation, kLastReleaseTick - 1);
    EXPECT_GT(stage.pieces().size(), 5 * at_first);
    EXPECT_EQ(area_of_pieces(stage) + stage.gone_area(), stage.initial_area());
    EXPECT_TRUE(stage.pieces()[0].is_slab);
    EXPECT_TRUE(stage.pieces()[0].keeps_still());
}

TEST(ManyShards, CanBeUndoneCopiedAndReplayedHalfWay) {
    Session game(pane_to_pulverise(2), {});
    const auto advance = [](Session& session, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            session.advance();
        }
    };
    game.act(off_centre());
    advance(game, 2);
    const std::size_t half_way = game.stage().pieces().size();
    game.act(UndoAction{});
    advance(game, 2);
    EXPECT_EQ(game.stage().pieces().size(), 1U);
    game.act(RedoAction{});
    EXPECT_EQ(game.stage().pieces().size(), half_way);
    Simulation copy = game.simulation();
    advance(game, 4);
    run_ticks(copy, 4);
    EXPECT_GT(game.stage().pieces().size(), std::max(half_way, std::size_t{2500}));
    EXPECT_EQ(timetable_of(copy.stage()), timetable_of(game.stage()));

    Session replay(game.as_replay(), {});
    replay.play_script();
    advance(replay, game.stage().tick());
    EXPECT_EQ(replay.simulation().hash(), game.simulation().hash());
}

}  // namespace
}  // namespace shatterbox
