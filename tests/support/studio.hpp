#pragma once

#include <gtest/gtest.h>

#include "render/canvas.hpp"
#include "render/gl_window.hpp"
#include "render/renderer.hpp"
#include "sim/stage_frame.hpp"

namespace shatterbox {

/// Draws stages with the real renderer, and with no display.
class Studio : public testing::Test {
public:
    static constexpr Pixel kSize{400, 400};

    /// The 6 metres around the middle of the arena.
    static View view_of(const Stage& stage) {
        return {Vec2(kSize), stage.arena() / 2.0, kSize.x / 6.0};
    }

    Image draw(const Stage& stage, const Look& look = Look().without_effects(),
               const Effects& effects = {}) {
        return renderer.draw(frame_of(stage), effects, view_of(stage), {look}).read();
    }

    GlWindow window{GlWindow::Kind::Offscreen};
    Renderer renderer;
};

}  // namespace shatterbox
