#pragma once

#include <vector>

#include "frame/event.hpp"
#include "render/particle.hpp"

namespace shatterbox {

/// Smoke, fire, sparks and a flash, in the order of drawing.
std::vector<Particle> fireball_of(const Event& blast);

/// Soot on the back wall and, after a low blast, on the floor. It goes into the front layer of
/// smoke.
void paint_scorch(SpriteBatch& batch, const Scorch& scorch, Vec2 arena, const Room& room,
                  const Viewpoint& viewpoint);

}  // namespace shatterbox
