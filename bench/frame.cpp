#include <fmt/core.h>

#include "formats/preferences_file.hpp"
#include "measure.hpp"
#include "play/layout.hpp"
#include "play/session.hpp"
#include "render/gl_window.hpp"
#include "render/renderer.hpp"

namespace shatterbox {

namespace {

struct ShowcaseCost {
    double median_ms = 0;
    int draw_calls = 0;  ///< The most in a frame.
};

/// Drawing the two seconds after a strike on each of the window, the vase, the ice and the crate.
ShowcaseCost broken_showcase(const Settings& flags, const DrawOptions& options) {
    Renderer renderer;
    Effects effects;
    Session session(open_files({}), flags);
    for (const Vec2 point : {Vec2(6.3, 3.9), Vec2(3, 1.8), Vec2(9.9, 0.95), Vec2(12.5, 1.1)}) {
        session.act(ShatterAction{point});
    }
    ShowcaseCost cost;
    cost.median_ms = median_of(2 * kTicksPerSecond, [&](int) {
        session.advance();
        effects.notice(session.take_events(), session.stage().tick());
        const double ms = time_ms([&] {
            renderer.draw(session.frame(), effects,
                          View::of_arena(session.stage().arena(), {1280, 720}), options);
            glFinish();
        });
        cost.draw_calls = std::max(cost.draw_calls, renderer.draw_calls());
        return ms;
    });
    return cost;
}

Comparisons measure_showcase() {
    const Look flat_look{.shadows = false, .refraction = false, .supports = false};
    const ShowcaseCost flat = broken_showcase(load_preset(kClassicPreset), {flat_look});
    const ShowcaseCost fast = broken_showcase({}, {.quality = Quality::Fast});
    const ShowcaseCost full = broken_showcase({}, {});
    const ShowcaseCost fine = broken_showcase({{Setting::Shards, 600}}, {.quality = Quality::Fast});
    const std::string peer = "`classic`, with no shadows or wires";
    return {{"720p frame of the broken showcase, fast quality", fast.median_ms, peer,
             flat.median_ms, Target::TimesCostAtMost, 1.5},
            {"The same at full quality", full.median_ms, peer, flat.median_ms},
            {"Its draw calls with 600 shards a strike", 1.0 * fine.draw_calls,
             "As `play` breaks it", 1.0 * fast.draw_calls, Target::None, 0, "calls"}};
}

}  // namespace

Comparisons measure_frames() {
    constexpr int kRounds = 15;
    const GlWindow context(GlWindow::Kind::Offscreen);
    Renderer renderer;
    Effects effects;
    Session session(scene_of_sprites({opaque_sprite({4096, 4096})}), {{Setting::Cracks, 12}});
    const Vec2 arena = session.stage().arena();
    const auto frame = [&] {
        session.advance();
        effects.notice(session.take_events(), session.stage().tick());
        renderer.draw(session.frame(), effects, View::of_arena(arena, {1280, 720}), {});
        glFinish();
    };
    const double plain = median_of(kRounds, [&](int) { return time_ms(frame); });
    const int uploads = renderer.uploads();
    const double clicked = median_of(kRounds, [&](int) {
        const double ms = time_ms([&] {
            session.act(ShatterAction{arena / 2.0});
            frame();
        });
        session.act(UndoAction{});
        frame();
        return ms;
    });
    Comparisons rows = measure_showcase();
    rows.push_back(
        {fmt::format("Click, tick and 720p frame, 4096 image ({} pictures uploaded again)",
                     renderer.uploads() - uploads),
         clicked, "Tick and frame without a click", plain});
    return rows;
}

}  // namespace shatterbox
