#pragma once

#include "render/sprite_batch.hpp"

namespace shatterbox {

/// Paints the cracks that stay in a piece, as far as they have run by the frame's time.
void paint_cracks(SpriteBatch& batch, const Frame& frame, const Frame::Piece& piece,
                  Vec3 toward_lamp);

}  // namespace shatterbox
