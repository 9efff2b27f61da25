#pragma once

#include "render/sprite_batch.hpp"

namespace shatterbox {

struct DrawOptions {
    double progress = 1;  ///< From the tick before (0) to the current one (1).
    bool tint_regions = false;
};

/// A colour for each number, far in hue from those of the numbers beside it.
Rgba distinct_colour(int number, std::uint8_t alpha);

/// Draws a stage into the framebuffer that is bound. It needs a current OpenGL 3.3 context.
class Renderer {
public:
    void draw(const Stage& stage, const View& view, const DrawOptions& options);

private:
    void draw_backdrop(const Stage& stage, const View& view);

    Program backdrop_{"backdrop"};
    GlName no_vertices_ = make_vertex_array();
    SpriteBatch sprites_;
};

}  // namespace shatterbox
