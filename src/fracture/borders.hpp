#pragma once

#include <cstdint>
#include <vector>

#include "fracture/run_mask.hpp"
#include "geometry/polygon.hpp"

namespace shatterbox {

enum class EdgeStyle : std::uint8_t {
    Smooth,   ///< Straight lines within about a pixel of the pixel edges.
    Stepped,  ///< The pixel edges themselves, for pixel art.
};

/// The lines along which different labels meet, each once, from junction to junction.
std::vector<Polyline> trace_borders(const LabelMap& map, EdgeStyle style);

}  // namespace shatterbox
