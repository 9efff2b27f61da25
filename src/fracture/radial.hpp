#pragma once

#include <optional>
#include <vector>

#include "fracture/random.hpp"
#include "fracture/run_mask.hpp"
#include "geometry/polygon.hpp"

namespace shatterbox {

struct CrackStyle {
    int count = 5;
    double bend = 0;      ///< Radians: the largest turn between two segments.
    double segment = 20;  ///< Pixels between turns.
};

/// A range of directions, in radians.
struct Sector {
    double middle = 0;
    double width = 0;
};

/// Where the material lies, if `strike` is near an edge or a corner and has it all to one side.
std::optional<Sector> material_sector(const RunMask& solid, Pixel strike);

/// Bent cracks from `strike` until they leave `box`, no two starting closer than pi / (2 x count).
/// With an `aim`, one crack runs back to the near edge and the rest fan out within the sector.
std::vector<Polyline> radial_cracks(Pixel strike, const PixelBox& box, const CrackStyle& style,
                                    std::optional<Sector> aim, Random& random);

}  // namespace shatterbox
