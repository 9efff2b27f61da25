#include <fmt/core.h>

#include "measure.hpp"
#include "play/layout.hpp"
#include "play/session.hpp"
#include "render/gl_window.hpp"
#include "render/renderer.hpp"

namespace shatterbox {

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
    return {{fmt::format("Click, tick and 720p frame, 4096 image ({} pictures uploaded again)",
                         renderer.uploads() - uploads),
             clicked, "Tick and frame without a click", plain}};
}

}  // namespace shatterbox
