#pragma once

#include <span>

#include "sim/stage.hpp"

namespace shatterbox {

/// Plans how and when each shard of a strike on `parent` lets go. They come with the plain burst
/// added, and stay as they are unless `settings` ask for spin, tumbling or stages.
void plan_releases(const Stage& stage, const Piece& parent, Pixel strike, const Settings& settings,
                   std::span<Piece> shards);

/// For a break that cannot wait, such as that of a collision.
Settings without_stages(const Settings& settings);

/// Whether the room is large enough for it to turn in.
bool fits_out_of_plane(const Stage& stage, const Piece& piece);

/// Any direction is as likely as any other.
Vec3 random_axis(Random& random);

}  // namespace shatterbox
