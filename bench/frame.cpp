#include <fmt/core.h>

#include "formats/preset_file.hpp"
#include "measure.hpp"
#include "play/layout.hpp"
#include "play/session.hpp"
#include "render/gl_window.hpp"
#include "render/renderer.hpp"

namespace shatterbox {

namespace {

/// The showcase after a strike on each of the window, the vase, the ice and the crate.
struct BrokenShowcase {
    BrokenShowcase(const Settings& flags, DrawOptions its_options)
        : session(open_files({}), flags), options(std::move(its_options)) {
        for (const Vec2 point : {Vec2(6.3, 3.9), Vec2(3, 1.8), Vec2(9.9, 0.95), Vec2(12.5, 1.1)}) {
            session.act(ShatterAction{point});
        }
    }

    void draw_next() {
        session.advance();
        effects.notice(session.take_events(), session.stage().tick());
        frame_ms.push_back(time_ms([&] {
            renderer.draw(session.frame(), effects,
                          View::of_arena(session.stage().arena(), {1280, 720}), options);
            glFinish();
        }));
        draw_calls = std::max(draw_calls, 1.0 * renderer.draw_calls());
    }

    Session session;
    DrawOptions options;
    Renderer renderer;
    Effects effects;
    std::vector<double> frame_ms;
    double draw_calls = 0;  ///< The most in a frame.
};

Comparisons measure_showcase() {
    BrokenShowcase flat(load_preset(kClassicPreset).settings,
                        {{.shadows = false, .refraction = false, .supports = false}});
    BrokenShowcase fast({}, {.quality = Quality::Fast});
    BrokenShowcase full({}, {});
    BrokenShowcase fine({{Setting::Shards, 600}}, {.quality = Quality::Fast});
    // In turns, so that a change in the machine's speed is the same for all.
    for (int tick = 0; tick < 2 * kTicksPerSecond; ++tick) {
        for (BrokenShowcase* each : {&flat, &fast, &full, &fine}) {
            each->draw_next();
        }
    }
    const std::string peer = "`classic`, with no shadows or wires";
    return {{"720p frame of the broken showcase, fast quality", median(fast.frame_ms), peer,
             median(flat.frame_ms)},
            {"The same at full quality", median(full.frame_ms), peer, median(flat.frame_ms)},
            {"Its draw calls with 600 shards a strike", fine.draw_calls, "As `play` breaks it",
             fast.draw_calls, Target::TimesCostAtMost, 1, "calls"}};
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
    const auto click = [&](int) {
        const double ms = time_ms([&] {
            session.act(ShatterAction{arena / 2.0});
            frame();
        });
        session.act(UndoAction{});
        frame();
        return ms;
    };
    click(0);  // The first one uploads the picture that dust is drawn with.
    const int uploads = renderer.uploads();
    const double clicked = median_of(kRounds, click);
    Comparisons rows = measure_showcase();
    rows.push_back(
        {fmt::format("Click, tick and 720p frame, 4096 image ({} pictures uploaded again)",
                     renderer.uploads() - uploads),
         clicked, "Tick and frame without a click", plain});
    return rows;
}

}  // namespace shatterbox
