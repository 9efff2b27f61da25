#pragma once

#include "ui/studio/director.hpp"

namespace shatterbox {

/// Whether the selected action is a strike that can have a reach and a power of its own. A take's
/// sliders may outrank those.
bool can_set_own_blow(const Director& director);

/// The choice of a strike, and its reach and power.
void draw_strike_rows(Director& director);

}  // namespace shatterbox
