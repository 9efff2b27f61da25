#pragma once

#include "render/sprite_batch.hpp"

namespace shatterbox {

/// Adds the frame's figures, and the outlines of the pieces that have one.
void paint_marks(SpriteBatch& batch, const Frame& frame);

}  // namespace shatterbox
