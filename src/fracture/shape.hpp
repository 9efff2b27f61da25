#pragma once

#include <optional>
#include <vector>

#include "fracture/body_collider.hpp"
#include "fracture/draw_mesh.hpp"
#include "fracture/moments.hpp"
#include "fracture/partition.hpp"

namespace shatterbox {

/// All that a piece is within its image. It holds no colours: those stay in the image.
struct Shape {
    RunMask solid;
    RunMask fringe;  ///< Visible pixels below the alpha threshold, which travel with the piece.
    PixelBox box;    ///< Around the solid pixels.
    Moments moments;
    Collider collider;
    DrawMesh mesh;

    [[nodiscard]] bool is_solid_at(Pixel pixel) const {
        return box.contains(pixel) && contains(solid, pixel);
    }
};

/// The most that a job may use. It gets one if its caller keeps both busy already.
enum class Threads : std::uint8_t { One, Two };

struct ShapeDetail {
    BodyDetail collider;
    EdgeStyle edges = EdgeStyle::Smooth;
    int bleed = 3;  ///< Pixels: how far texture filtering may carry colour past a visible pixel.
    int slabs = 0;  ///< The first so many shards of a division collide as finely as whole objects.
    Threads threads = Threads::Two;
};

Shape shape_without_collider(RunMask solid, RunMask fringe, DrawMesh mesh);

/// Around the pixels and the mesh, either of which may reach a little past the other.
PixelBox extent_of(const Shape& shape);

Shape whole_shape(RunMask solid, RunMask fringe, Pixel image_size, const ShapeDetail& detail);

struct Division {
    std::vector<Shape> shards;
    std::optional<Shape> dust;  ///< All the specks together. It has no collider.
};

/// Gives each pixel of the parent, and each point of its mesh, to exactly one shard or to the dust.
Division divide_shape(const Shape& parent, const Partition& partition, const ShapeDetail& detail,
                      WorkMeter meter = {});

}  // namespace shatterbox
