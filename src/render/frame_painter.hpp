#pragma once

#include "render/sprite_batch.hpp"
#include "scene/look.hpp"
#include "scene/optics.hpp"

namespace shatterbox {

struct DrawOptions {
    Look look{};
    bool tint_regions = false;
    Quality quality = Quality::Full;
    bool hard_pixels = false;  ///< Each pixel shows one of the picture's, and never a blend.
    Optics optics{};
};

/// A colour for each number, far in hue from those of the numbers beside it.
Rgba distinct_colour(int number, std::uint8_t alpha);

/// Adds the pieces, dust, fragments and mouldings to the batch.
void paint_frame(SpriteBatch& batch, const Frame& frame, const DrawOptions& options);

}  // namespace shatterbox
