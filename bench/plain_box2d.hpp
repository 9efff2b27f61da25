#pragma once

#include <vector>

#include "sim/stage.hpp"

namespace shatterbox {

// The peer: Box2D with none of our guards, but with our scale, skin and collision settings. Each
// gives the milliseconds of every step.

/// The stage's pieces as their hulls.
std::vector<double> plain_steps_ms(const Stage& stage, int steps);
/// 30 cm pentagons that fall into a pile, for 5 s.
std::vector<double> plain_pentagon_steps_ms(int count);

}  // namespace shatterbox
