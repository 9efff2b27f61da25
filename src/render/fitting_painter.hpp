#pragma once

#include "render/sprite_batch.hpp"

namespace shatterbox {

/// The mouldings around what is anchored, and the flames on what burns.
void paint_fittings(SpriteBatch& batch, const Frame& frame, Vec3 toward_lamp);

}  // namespace shatterbox
