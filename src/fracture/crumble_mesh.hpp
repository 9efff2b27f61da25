#pragma once

#include "fracture/crumble_order.hpp"
#include "fracture/shape.hpp"
#include "geometry/buckets.hpp"

namespace shatterbox {

/// A shape as triangles, numbered in the order in which they leave. A triangle at the edge also
/// carries the slivers and faint pixels just outside it, so together they are the whole picture.
struct CrumbleMesh {
    std::vector<Vec2> vertices;
    std::vector<VertexTriple> triangles;
    std::vector<bool> severing;  ///< Whether a triangle's leaving cuts a part off.
    Buckets<Run> solid;          ///< By triangle, as are the next two.
    Buckets<Run> fringe;
    Buckets<int> drawn;  ///< Indices into `picture`.
    CutMesh picture;

    [[nodiscard]] int count() const { return static_cast<int>(triangles.size()); }
    [[nodiscard]] std::array<Vec2, 3> corners(int triangle) const {
        const auto [a, b, c] = triangles[triangle];
        return {vertices[a], vertices[b], vertices[c]};
    }
    [[nodiscard]] Vec2 centre(int triangle) const {
        const auto [a, b, c] = corners(triangle);
        return (a + b + c) / 3.0;
    }
};

/// Pixels: a smaller triangle may own no pixel's centre.
constexpr double kMinTriangleSize = 3;

/// `size` is the length of a side, and `point` is where crumbling starts; both are in pixels. With
/// a direction to `sweep` in, it starts from the side instead, and no triangle counts as severing.
CrumbleMesh make_crumble_mesh(const Shape& shape, double size, Vec2 point, Vec2 sweep = {},
                              WorkMeter meter = {});

}  // namespace shatterbox
