#pragma once

#include <optional>
#include <span>
#include <vector>

#include "geometry/polygon.hpp"

namespace shatterbox {

/// Box2D's limit for one polygon.
constexpr int kMaxPartVertices = 8;

/// Cuts what the rings enclose into strictly convex polygons of positive area, each with 3 to
/// kMaxPartVertices vertices. The rings may touch and cross.
std::vector<Ring> convex_parts(std::span<const Ring> rings);

/// The rings' hull, without its least corners, as one part. It is no polygon if they have no area.
Ring hull_part(std::span<const Ring> rings);

/// One convex polygon of few vertices and of about the parts' area, if they are nearly convex.
std::optional<Ring> single_part(std::span<const Ring> parts);

}  // namespace shatterbox
