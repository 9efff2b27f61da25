#pragma once

#include <span>

#include "fracture/strike.hpp"
#include "fracture/zone.hpp"

namespace shatterbox {

/// Shatters what is in the zones, and parts the rest only along the cracks that go through it.
/// Islands that were apart all along stay together, in the first slab.
Strike break_out(const RunMask& solid, Damage damage, std::span<const Zone> zones,
                 const StrikeSettings& settings);

}  // namespace shatterbox
