#pragma once

#include "fracture/pattern.hpp"

namespace shatterbox {

/// Where the material lies, if `strike` is near an edge or a corner and has it all to one side.
std::optional<Sector> material_sector(const RunMask& solid, Pixel strike);

/// Bent cracks from the strike until they leave the box, in order of angle, no two starting closer
/// than pi / (2 x count). With an aim, the last runs back to the near edge and the rest fan out.
std::vector<Polyline> spokes(const CrackSite& site, const CrackStyle& style, Random& random);

/// Spokes and their branches.
std::vector<Polyline> radial_cracks(const CrackSite& site, const CrackStyle& style, Random& random);

}  // namespace shatterbox
