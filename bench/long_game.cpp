#include "formats/scene_file.hpp"
#include "measure.hpp"
#include "record/take.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

constexpr int kRoundTicks = 30 * kTicksPerSecond;
constexpr int kTakeTicks = 4 * kTicksPerSecond;

/// A reset, and a click every second.
void play_round(Session& game) {
    game.act(ResetAction{true});
    Random random(1);
    for (int second = 0; second < kRoundTicks / kTicksPerSecond; ++second) {
        if (second == kRoundTicks / kTicksPerSecond - kTakeTicks / kTicksPerSecond) {
            game.mark_take();
        }
        const auto pieces = game.stage().pieces();
        game.act(ShatterAction{point_on(pieces[random.below(static_cast<int>(pieces.size()))])});
        ticks_ms(game, kTicksPerSecond);
    }
}

/// Until the simulation has reached the first frame.
double take_ms(const Session& game) {
    return time_ms([&] {
        const double tick = game.stage().tick() - kTakeTicks - 0.5;
        for (Session session = take_of(game, {{.tick = tick}}).start();
             !approach(session, {tick});) {
        }
    });
}

double replay_ms(const Session& game) {
    return time_ms([&] {
        Session replay = game.replay();
        ticks_ms(replay, replay.ticks_to_start());
    });
}

}  // namespace

Comparisons measure_long_game() {
    Session game(load_scene("builtin:showcase"), {});
    const auto waits_after = [&](int minutes) {
        while (game.stage().tick() < minutes * 60 * kTicksPerSecond) {
            play_round(game);
        }
        return std::pair(median_of(5, [&](int) { return take_ms(game); }),
                         median_of(5, [&](int) { return replay_ms(game); }));
    };
    const auto early = waits_after(1);
    const auto late = waits_after(60);
    return {{"Wait for a take's first frame after an hour", late.first, "After a minute",
             early.first, Target::TimesCostAtMost, 2},
            {"For a replay's", late.second, "After a minute", early.second, Target::TimesCostAtMost,
             2}};
}

}  // namespace shatterbox
