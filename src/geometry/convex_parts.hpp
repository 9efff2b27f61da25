#pragma once

#include <span>
#include <vector>

#include "geometry/polygon.hpp"

namespace shatterbox {

/// Box2D's limit for one polygon.
constexpr int kMaxPartVertices = 8;

/// Cuts what the rings enclose into strictly convex polygons of positive area, each with 3 to
/// kMaxPartVertices vertices. The rings may touch and cross.
std::vector<Ring> convex_parts(std::span<const Ring> rings);

/// A convex polygon as one part, of as few vertices as keep its look.
Ring without_least_corners(Ring hull);

}  // namespace shatterbox
