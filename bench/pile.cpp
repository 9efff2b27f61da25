#include <fmt/core.h>

#include <numeric>

#include "formats/preset_file.hpp"
#include "measure.hpp"
#include "plain_box2d.hpp"
#include "play/session.hpp"
#include "render/gl_window.hpp"
#include "render/renderer.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

constexpr int kPileCracks = 13;
constexpr int kPileDepth = 3;

/// An opaque 2048x1024 picture, 5 m high.
Session picture_with(const Settings& settings) {
    return {scene_of({object_of(opaque_sprite({2048, 1024}), 5)}),
            settings.over({{Setting::MaxPieces, 100000}})};
}

double strike_ms(Session& session, int depth) {
    return time_ms([&] { session.act(ShatterAction{session.stage().arena() / 2.0, depth}); });
}

double total(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

Comparisons many_shards(double peer) {
    Session session =
        picture_with(Settings{{Setting::Shards, 10000}}.over(load_preset(kPlayPreset).settings));
    const double strike = strike_ms(session, 1);
    std::vector<double> ticks = ticks_ms(session, kBusyTicks);
    ticks[0] += strike;                // They are played in one frame.
    constexpr int kTicksOfStages = 8;  // With `play`, the last shard lets go then.
    const std::vector<double> later(ticks.begin() + kTicksOfStages, ticks.end());
    return {{fmt::format("{} shards with `play`, the longest tick from the strike on",
                         session.stage().pieces().size()),
             std::ranges::max(ticks), "That peer's median tick", peer, Target::TimesCostAtMost, 3},
            {"Their 99th-percentile tick once they are made", percentile_99(later),
             "That peer's median tick", peer, Target::TimesCostAtMost, 1.2}};
}

}  // namespace

std::vector<double> ticks_ms(Session& session, int ticks) {
    return times_ms(ticks, [&] { session.advance(); });
}

Session struck_pile(const Settings& settings) {
    Session session = picture_with(settings.over({{Setting::Cracks, kPileCracks}}));
    strike_ms(session, kPileDepth);
    return session;
}

Comparisons measure_piles() {
    Session session = picture_with({{Setting::Cracks, kPileCracks}});
    const double birth = strike_ms(session, kPileDepth);
    const std::size_t count = session.stage().pieces().size();
    const std::vector<double> plain = plain_steps_ms(session.stage(), kPileTicks);
    const std::vector<double> ours = ticks_ms(session, kPileTicks);
    ticks_ms(session, 15 * kTicksPerSecond);
    const double later = median(ticks_ms(session, kTicksPerSecond));

    const GlWindow context(GlWindow::Kind::Offscreen);
    Renderer renderer;
    const auto draw_calls = [&] {
        renderer.draw(session.frame(), {}, View::of_arena(session.stage().arena(), {1280, 720}),
                      {});
        return static_cast<double>(renderer.draw_calls());
    };
    const double pile_calls = draw_calls();
    const char* state = session.simulation().in_motion() ? "awake" : "asleep";
    session.act(ResetAction{});
    strike_ms(session, 1);
    ticks_ms(session, kPileTicks);
    const Comparisons many = many_shards(median(plain));
    return {{fmt::format("600 ticks as {} flat shards fall and pile up", count), total(ours),
             "Plain Box2D, their hulls", total(plain), Target::TimesCostAtMost, 0.4},
            {"The tick in which they are born", birth + ours[0], "That peer's median tick",
             median(plain)},
            {fmt::format("That pile after 25 s ({})", state), later, "That peer's median tick",
             median(plain), Target::TimesCostAtMost, 0.1},
            many[0],
            many[1],
            {"Drawing that pile", pile_calls, "Drawing the shards of one strike", draw_calls(),
             Target::TimesCostAtMost, 1, "draw calls"}};
}

Comparisons measure_pile_growth() {
    Comparisons rows;
    for (const auto& [cracks, depth] : {std::pair(8, 3), {10, 3}, {13, 3}, {9, 4}, {12, 4}}) {
        Session session = picture_with({{Setting::Cracks, cracks}});
        strike_ms(session, depth);
        const double tick = median(ticks_ms(session, kBusyTicks));
        // Counted afterwards, since a deep cascade is spread over ticks.
        rows.push_back({fmt::format("Tick with {} shards", session.stage().pieces().size()), tick,
                        "The first of these", rows.empty() ? tick : rows[0].ours});
    }
    return rows;
}

}  // namespace shatterbox
