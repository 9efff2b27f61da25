#pragma once

#include "fracture/pattern.hpp"

namespace shatterbox {

/// Long cracks along the grain, and a jagged break across it.
std::vector<Polyline> splinter_cracks(const CrackSite& site, const CrackStyle& style,
                                      Random& random);

}  // namespace shatterbox
