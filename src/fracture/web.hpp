#pragma once

#include "fracture/pattern.hpp"

namespace shatterbox {

/// Spokes, and rings that run from one to the next: small shards near the strike, large ones far
/// away.
std::vector<Polyline> web_cracks(const CrackSite& site, const CrackStyle& style, Random& random);

}  // namespace shatterbox
