#pragma once

#include "sim/stage.hpp"

namespace shatterbox {

/// Breaks what is near the centre, and throws everything outward.
void blast(Stage& stage, const BlastAction& action);

}  // namespace shatterbox
