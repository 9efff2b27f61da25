#pragma once

#include "fracture/strike.hpp"

namespace shatterbox {

/// Cracks the shards of `strike` further, one at a time, until there are `count` or none has room.
/// Every new crack runs toward `pixel` or across that way, so all of it reads as one impact.
/// Chips come only from around the pixel, so that the pattern stays plain to see.
void refine(Strike& strike, Pixel pixel, int count, const StrikeSettings& settings, Random random);

/// What a region of a coarse strike comes to. It leaves no dust.
Strike refined(RunMask region, const Refinement& refinement, const StrikeSettings& settings);

}  // namespace shatterbox
