#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/vec.hpp"

namespace shatterbox {

using VertexTriple = std::array<int, 3>;

/// Every triangle once: breadth first over shared vertices from the one whose centre is nearest
/// `point`, and then in the same way through each other island, nearest first.
std::vector<int> crumble_order(std::span<const Vec2> vertices,
                               std::span<const VertexTriple> triangles, Vec2 point);

/// Every triangle once, as a ragged front that moves along `way` meets it.
std::vector<int> sweep_order(std::span<const Vec2> vertices,
                             std::span<const VertexTriple> triangles, Vec2 way);

/// For triangles that leave in the order given: whether each one's leaving parts what remains.
std::vector<bool> find_severing(std::size_t vertex_count, std::span<const VertexTriple> triangles);

}  // namespace shatterbox
