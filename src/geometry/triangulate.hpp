#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/polygon.hpp"

namespace shatterbox {

struct Segment {
    Vec2 from{};
    Vec2 to{};
};

/// Triangles of positive area. Half-edge 3t + i starts at corner i of triangle t.
struct Triangulation {
    std::vector<Vec2> vertices;
    std::vector<int> corners;   ///< For each half-edge, the vertex where it starts.
    std::vector<int> twins;     ///< For each half-edge, the one across from it, or -1.
    std::vector<int> faces;     ///< For each triangle. Triangles that no cut parts share a face.
    std::vector<int> windings;  ///< For each triangle, how many times the boundary goes around it.
    int face_count = 0;

    [[nodiscard]] int triangle_count() const { return static_cast<int>(corners.size() / 3); }
    [[nodiscard]] Vec2 start_of(int edge) const { return vertices[corners[edge]]; }
    [[nodiscard]] Vec2 centre_of(int index) const {
        return (start_of(3 * index) + start_of(3 * index + 1) + start_of(3 * index + 2)) / 3.0;
    }
    [[nodiscard]] std::array<Vec2, 3> triangle(int index) const {
        return {start_of(3 * index), start_of(3 * index + 1), start_of(3 * index + 2)};
    }
};

std::vector<Segment> edges_of(std::span<const Ring> rings);
std::vector<Segment> segments_of(std::span<const Polyline> lines);

/// Triangulates what `boundary` winds around positively. Its segments come in any order and must
/// form closed loops. No triangle straddles a cut. Segments and cuts may touch and cross freely.
Triangulation triangulate(std::span<const Segment> boundary, std::span<const Segment> cuts = {},
                          std::span<const Vec2> extra_points = {});

}  // namespace shatterbox
