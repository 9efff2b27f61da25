#pragma once

#include "sim/model.hpp"

namespace shatterbox {

/// Breaks, or marks for breaking, what the last step's impacts were too much for, and announces the
/// rest as clinks.
void resolve_impacts(Stage& stage, Analyst& analyst);

}  // namespace shatterbox
