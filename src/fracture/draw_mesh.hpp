#pragma once

#include <span>
#include <vector>

#include "fracture/borders.hpp"
#include "fracture/run_mask.hpp"
#include "geometry/delaunay.hpp"
#include "geometry/triangulate.hpp"

namespace shatterbox {

/// The part of its image that a piece draws, in image pixels. It takes in the transparent pixels
/// around the piece too, because texture filtering spreads colour into them.
struct DrawMesh {
    std::vector<Vec2> corners;  ///< Three for each triangle.
    std::vector<Segment> boundary;
};

DrawMesh whole_image_mesh(Pixel size);

/// The pixels that the mesh's bounding box touches.
PixelBox box_of(const DrawMesh& mesh);

/// A mesh cut into parts, each of whose triangles has its part's label.
struct CutMesh {
    Triangulation triangles;
    std::vector<int> labels;

    /// Adds a triangle to `mesh`, and as boundary each edge whose other side is not `together` with
    /// it.
    template <class Together>
    void append_to(DrawMesh& mesh, int triangle, Together together) const {
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            const int twin = triangles.twins[edge];
            mesh.corners.push_back(triangles.start_of(edge));
            if (twin < 0 || !together(labels[twin / 3])) {
                mesh.boundary.push_back(
                    {triangles.start_of(edge), triangles.start_of(next_edge(edge))});
            }
        }
    }
};

/// `cuts` run along the borders between the labels of `owners`, which must fill the parent's box.
CutMesh cut_mesh(const DrawMesh& parent, std::span<const Segment> cuts, const LabelMap& owners);

/// One mesh for each label of `owners`, which must fill the parent's box. All come from one
/// triangulation of the parent, so they cover it with no gap and no overlap.
std::vector<DrawMesh> divide_mesh(const DrawMesh& parent, const LabelMap& owners, int label_count,
                                  EdgeStyle style);

}  // namespace shatterbox
