#include "fracture/shape.hpp"

#include <utility>

#include "fracture/growth.hpp"

namespace shatterbox {

Shape shape_without_collider(RunMask solid, RunMask fringe, DrawMesh mesh) {
    // A shape is kept for long, and there may be thousands.
    solid.shrink_to_fit();
    mesh.corners.shrink_to_fit();
    mesh.boundary.shrink_to_fit();
    const PixelBox box = box_of(solid);
    const Moments moments = moments_of(solid);
    return {std::move(solid), std::move(fringe), box, moments, {}, std::move(mesh)};
}

PixelBox extent_of(const Shape& shape) {
    PixelBox extent = shape.box;
    for (const PixelBox& box : {box_of(shape.fringe), box_of(shape.mesh)}) {
        if (box.size().x > 0) {
            extent = {glm::min(extent.min, box.min), glm::max(extent.max, box.max)};
        }
    }
    return extent;
}

Shape whole_shape(RunMask solid, RunMask fringe, Pixel image_size, const ShapeDetail& detail) {
    Shape shape =
        shape_without_collider(std::move(solid), std::move(fringe), whole_image_mesh(image_size));
    shape.collider = make_collider(shape.solid, detail.collider);
    return shape;
}

Division divide_shape(const Shape& parent, const Partition& partition, const ShapeDetail& detail) {
    const int label_count = partition.dust_label() + 1;
    const LabelMap owners =
        grow_to_fill(partition.map, extent_of(parent), parent.fringe, detail.bleed);
    std::vector<RunMask> solids = separate(partition.map, label_count);
    std::vector<RunMask> fringes = separate(cut(parent.fringe, owners).covered, label_count);
    std::vector<DrawMesh> meshes = divide_mesh(parent.mesh, owners, label_count, detail.edges);

    Division division;
    division.shards.reserve(partition.shard_count());
    for (int label = 0; label < label_count; ++label) {
        Shape shape = shape_without_collider(std::move(solids[label]), std::move(fringes[label]),
                                             std::move(meshes[label]));
        if (label != partition.dust_label()) {
            shape.collider = make_collider(shape.solid, detail.collider);
            division.shards.push_back(std::move(shape));
        } else if (!shape.solid.empty()) {
            division.dust = std::move(shape);
        }
    }
    return division;
}

}  // namespace shatterbox
