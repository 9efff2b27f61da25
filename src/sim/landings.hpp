#pragma once

#include "sim/stage.hpp"

namespace shatterbox {

/// Marks for breaking the large plates that landed too hard in the last step.
void break_hard_landings(Stage& stage);

}  // namespace shatterbox
