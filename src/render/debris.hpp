#pragma once

#include <vector>

#include "frame/event.hpp"
#include "render/particle.hpp"

namespace shatterbox {

/// Specks of the picture, and for glass glitter, from along a break's cracks, each as its place
/// lets go.
std::vector<Particle> specks_of(const Event& event);

/// Glitter, splinters or a puff from the point of impact, as the material has it.
std::vector<Particle> debris_of(const Event& event);

}  // namespace shatterbox
