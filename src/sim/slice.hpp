#pragma once

#include "sim/stage.hpp"

namespace shatterbox {

/// What the line would do to the piece: part it, or only crack it. It is nothing if the line misses
/// the piece, or that cannot be cut.
std::optional<Strike> plan_slice(const Stage& stage, const Piece& piece, const SliceAction& line,
                                 WorkMeter meter);

/// Cuts every rope that the line crosses, and parts every piece in the plane that it goes right
/// through. Any other piece that it enters keeps it as a crack. False if it meets nothing.
bool slice(Stage& stage, const SliceAction& line);

}  // namespace shatterbox
