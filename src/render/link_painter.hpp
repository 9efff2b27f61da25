#pragma once

#include "render/sprite_batch.hpp"

namespace shatterbox {

/// Adds the frame's ropes, springs, hinges and welds.
void paint_links(SpriteBatch& batch, const Frame& frame);

}  // namespace shatterbox
