#pragma once

#include <vector>

#include "frame/event.hpp"
#include "render/particle.hpp"

namespace shatterbox {

/// Grit and dust in the picture's colours, from along the cracks of a break as each place lets go.
/// It goes the way of the shards, and trails them.
std::vector<Particle> debris_of_break(const Event& event);

/// What a piece throws up where it lands. A soft landing has none.
std::vector<Particle> debris_of_landing(const Event& event);

}  // namespace shatterbox
