#pragma once

#include "fracture/pattern.hpp"

namespace shatterbox {

/// The borders of Voronoi cells, which are smaller near the strike.
std::vector<Polyline> cell_cracks(const CrackSite& site, const CrackStyle& style, Random& random);

}  // namespace shatterbox
