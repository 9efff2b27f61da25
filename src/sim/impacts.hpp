#pragma once

#include "sim/stage.hpp"

namespace shatterbox {

/// Marks for breaking what the last step's impacts were too much for, and announces the rest as
/// clinks.
void resolve_impacts(Stage& stage);

/// Breaks what is near the centre, and throws everything outward.
void blast(Stage& stage, const BlastAction& action);

}  // namespace shatterbox
