#pragma once

#include <cstdint>
#include <vector>

#include "fracture/run_mask.hpp"
#include "geometry/polygon.hpp"

namespace shatterbox {

enum class Steps : std::uint8_t { Cut, Kept };

/// Marching squares along the ends of the runs: one ring around each 8-connected island and one
/// inside each hole. Rings pass through the middles of pixel edges, except that a corner between
/// two straight stretches stays square, so that a box keeps its exact size. With Steps::Kept, every
/// corner does.
std::vector<Ring> trace_outlines(const RunMask& mask, Steps steps = Steps::Cut);

}  // namespace shatterbox
