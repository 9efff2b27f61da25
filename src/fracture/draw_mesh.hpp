#pragma once

#include <vector>

#include "fracture/borders.hpp"
#include "fracture/run_mask.hpp"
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

/// One mesh for each label of `owners`, which must fill the parent's box. All come from one
/// triangulation of the parent, so they cover it with no gap and no overlap.
std::vector<DrawMesh> divide_mesh(const DrawMesh& parent, const LabelMap& owners, int label_count,
                                  EdgeStyle style);

}  // namespace shatterbox
