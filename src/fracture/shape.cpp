#include "fracture/shape.hpp"

#include <future>
#include <utility>

#include "fracture/growth.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kRunsWorthAThread = 6000;

}  // namespace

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
    struct Picture {
        std::vector<RunMask> fringes;
        std::vector<DrawMesh> meshes;
    };
    // The picture and the colliders take about as long as each other, and share nothing.
    const auto policy = partition.map.size() >= kRunsWorthAThread
                            ? std::launch::async | std::launch::deferred
                            : std::launch::deferred;
    std::future<Picture> dividing = std::async(policy, [&] {
        const LabelMap owners =
            grow_to_fill(partition.map, extent_of(parent), parent.fringe, detail.bleed);
        return Picture{separate(cut(parent.fringe, owners).covered, label_count),
                       divide_mesh(parent.mesh, owners, label_count, detail.edges)};
    });
    Division division;
    division.shards.reserve(label_count);
    for (RunMask& solid : separate(partition.map, label_count)) {
        Shape& shape =
            division.shards.emplace_back(shape_without_collider(std::move(solid), {}, {}));
        if (std::ssize(division.shards) <= partition.shard_count()) {
            shape.collider = make_collider(shape.solid, detail.collider);
        }
    }
    Picture picture = dividing.get();
    for (int label = 0; label < label_count; ++label) {
        division.shards[label].fringe = std::move(picture.fringes[label]);
        division.shards[label].mesh = picture.meshes[label];  // A copy has no room to spare.
    }
    if (!division.shards.back().solid.empty()) {
        division.dust = std::move(division.shards.back());
    }
    division.shards.pop_back();
    return division;
}

}  // namespace shatterbox
