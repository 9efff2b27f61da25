#include <gtest/gtest.h>

#include "record/take.hpp"
#include "support/monkey.hpp"

namespace shatterbox {
namespace {

constexpr int kFewSeconds = 9 * kTicksPerSecond;

void play(Session& session, Monkey& monkey, int turns) {
    for (int turn = 0; turn < turns; ++turn) {
        session.act(monkey.action(session.stage()));
        for (int tick = 0; tick < 25; ++tick) {
            session.advance();
        }
    }
}

std::uint64_t hash_at(Session session, int tick) {
    session.play_script();
    while (session.stage().tick() < tick) {
        session.advance();
    }
    return session.simulation().hash();
}

TEST(Checkpoints, ALateTakeStartsNearByAndShowsWhatWasPlayed) {
    for (int seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        Monkey monkey(seed);
        Session game(monkey.scene(), {{Setting::Gravity, 7}});
        play(game, monkey, 45 + 3 * seed);
        game.mark_take();
        const int start = game.stage().tick();
        play(game, monkey, 40);
        game.act(BlastAction{{8, 1}});  // Or the last sliders would be the replay's throughout.
        const int end = game.stage().tick();

        const Take take = take_of(game, {{.tick = start - 0.5}});
        EXPECT_GT(take.start().stage().tick(), start - kFewSeconds);
        EXPECT_EQ(hash_at(take.start(), end), game.simulation().hash());
        EXPECT_EQ(hash_at({game.as_replay(), {}}, end), game.simulation().hash());

        Session replay = game.replay();
        EXPECT_LT(replay.ticks_to_start(), kFewSeconds);
        EXPECT_EQ(replay.stage().tick() + replay.ticks_to_start(), start);
        EXPECT_EQ(hash_at(replay.replay(), end), game.simulation().hash());
        // It has the whole log, and so can be saved.
        EXPECT_EQ(hash_at({replay.as_replay(), {}}, end), game.simulation().hash());
    }
}

TEST(Checkpoints, AReplayStartsNearTheFirstActionAfterALongWait) {
    Monkey monkey(1);
    Session game(monkey.scene(), {});
    play(game, monkey, 30);
    game.act(ResetAction{});
    for (const int wait : {4000, 2000}) {
        for (int tick = 0; tick < wait; ++tick) {
            game.advance();
        }
        game.act(BlastAction{{8, 1}});
    }
    const Session replay = game.replay();
    EXPECT_EQ(replay.stage().tick() + replay.ticks_to_start(), game.stage().tick() - 2030);
    EXPECT_LT(replay.ticks_to_start(), kFewSeconds);
    EXPECT_EQ(hash_at(game.replay(), game.stage().tick()), game.simulation().hash());
}

}  // namespace
}  // namespace shatterbox
