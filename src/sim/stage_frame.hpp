#pragma once

#include "frame/frame.hpp"
#include "sim/stage.hpp"

namespace shatterbox {

/// The stage as it looks at `progress`, from the tick before (0) to the current one (1).
Frame frame_of(const Stage& stage, double progress = 1);

}  // namespace shatterbox
