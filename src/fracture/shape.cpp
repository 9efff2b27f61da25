#include "fracture/shape.hpp"

#include <mutex>
#include <utility>

#include "fracture/growth.hpp"
#include "fracture/parallel.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kRunsWorthAThread = 1200;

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
    BodyDetail collider = detail.collider;
    collider.is_whole = true;
    shape.collider = body_collider(shape.solid, collider);
    return shape;
}

Division divide_shape(const Shape& parent, const Partition& partition, const ShapeDetail& detail,
                      WorkMeter meter) {
    constexpr double kWorkPerRun = 700;
    constexpr double kWorkPerShard = 15'000;
    constexpr double kBytesPerRun = 40;  // With its share of the mesh.
    constexpr double kBytesPerShard = 2000;
    meter.spend_each(partition.map.size() + parent.fringe.size() + parent.mesh.boundary.size(),
                     kWorkPerRun, kBytesPerRun);
    meter.spend_each(partition.shard_count(), kWorkPerShard, kBytesPerShard);
    const int label_count = partition.dust_label() + 1;
    Division division;
    division.shards.resize(label_count);
    std::vector<RunMask> fringes;
    std::vector<DrawMesh> meshes;
    std::vector<RunMask> solids;
    std::once_flag separated;
    const bool is_worth_a_thread =
        detail.threads == Threads::Two && partition.map.size() >= kRunsWorthAThread;
    // The picture takes about as long as all the colliders, so it is begun first.
    in_parallel(label_count + 1, is_worth_a_thread, [&](std::size_t task) {
        if (task == 0) {
            const LabelMap owners =
                grow_to_fill(partition.map, extent_of(parent), parent.fringe, detail.bleed);
            fringes = separate(cut(parent.fringe, owners).covered, label_count);
            meshes = divide_mesh(parent.mesh, owners, label_count, detail.edges);
            return;
        }
        std::call_once(separated, [&] { solids = separate(partition.map, label_count); });
        Shape& shape = division.shards[task - 1] =
            shape_without_collider(std::move(solids[task - 1]), {}, {});
        if (task < solids.size()) {
            BodyDetail collider = detail.collider;
            collider.is_whole = std::cmp_less_equal(task, detail.slabs);
            shape.collider = body_collider(shape.solid, collider);
        }
    });
    for (int label = 0; label < label_count; ++label) {
        division.shards[label].fringe = std::move(fringes[label]);
        division.shards[label].mesh = meshes[label];  // A copy has no room to spare.
    }
    if (!division.shards.back().solid.empty()) {
        division.dust = std::move(division.shards.back());
    }
    division.shards.pop_back();
    return division;
}

}  // namespace shatterbox
