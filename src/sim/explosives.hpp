#pragma once

#include "sim/stage.hpp"

namespace shatterbox {

// Ticks from each cause to the explosion. The pause after a blast lets a chain be seen to run.
constexpr int kFuseOfBreak = 1;
constexpr int kFuseOfBlast = 9;
constexpr int kFuseOfFlame = 12;

/// Does nothing unless it is a live explosive, or if its fuse is shorter already.
void light_fuse(Stage& stage, int object, int ticks);

/// Burns each fuse down by a tick, and sets off what is due.
void burn_fuses(Stage& stage);

/// Whatever is left of a balloon that has been broken flies off and fades.
void pop_balloons(Stage& stage);

}  // namespace shatterbox
