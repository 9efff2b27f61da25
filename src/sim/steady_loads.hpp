#pragma once

#include "sim/model.hpp"

namespace shatterbox {

/// With `stress`, works out what the pieces bear, for as many as the analyst has time for. One that
/// stays overloaded cracks, a little at a time, until it parts or is relieved.
void bear_steady_loads(Stage& stage, Analyst& analyst);

/// Its greatest tension as a share of what would crack it, or 0 if none was worked out.
double tension_in(const Stage& stage, const Piece& piece);

}  // namespace shatterbox
