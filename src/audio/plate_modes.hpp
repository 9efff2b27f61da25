#pragma once

#include <vector>

#include "geometry/vec.hpp"
#include "scene/settings.hpp"

namespace shatterbox {

/// Hertz, in rising order: the modes of a free rectangular plate that lie within `band`. `pitch` is
/// the lowest mode of the same stuff one metre square. Where they lie close, only some are given.
std::vector<double> plate_modes(Vec2 sides, double pitch, Range band);

}  // namespace shatterbox
