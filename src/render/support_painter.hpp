#pragma once

#include "render/sprite_batch.hpp"

namespace shatterbox {

/// Adds what holds each pinned piece: brackets under a shelf, feet on the floor, a peg, or wires.
/// They are behind the plane, so they hide nothing of a picture, and nothing hits them.
void paint_supports(SpriteBatch& batch, const Frame& frame);

}  // namespace shatterbox
