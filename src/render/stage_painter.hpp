#pragma once

#include "levels/level.hpp"
#include "render/sprite_batch.hpp"
#include "scene/look.hpp"

namespace shatterbox {

struct DrawOptions {
    double progress = 1;  ///< From the tick before (0) to the current one (1).
    Look look{};
    bool tint_regions = false;
    const Level* level = nullptr;
};

/// A colour for each number, far in hue from those of the numbers beside it.
Rgba distinct_colour(int number, std::uint8_t alpha);

/// Adds the stage's pieces, dust, fragments and frames to the batch.
void paint_stage(SpriteBatch& batch, const Stage& stage, const DrawOptions& options);

}  // namespace shatterbox
