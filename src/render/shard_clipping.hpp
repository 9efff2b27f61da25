#pragma once

#include "render/shard_batch.hpp"

namespace shatterbox {

/// Keeps the triangles from `first_index` on within a box, so that a piece stays on its card.
/// Mesa's own clip planes misplace parts of triangles that also leave the canvas.
void clip_to(const Bounds& box, Triangles<ShardVertex>& triangles, std::size_t first_index);

}  // namespace shatterbox
