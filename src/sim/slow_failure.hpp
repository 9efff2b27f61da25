#pragma once

#include "sim/stage.hpp"

namespace shatterbox {

/// Metres a second, for the sound and the shake of what a load breaks.
constexpr double kFailureForce = 6;

/// For a piece whose stress has just been worked out. If it stays overloaded, it cracks a little
/// further. Returns the zone that is crushed, once that is due.
std::optional<Zone> fail_further(Stage& stage, std::size_t index);

/// Knocks the zone out, and lets the parts fall. The indices of later pieces change.
void fail_at(Stage& stage, std::size_t index, const Zone& zone);

}  // namespace shatterbox
