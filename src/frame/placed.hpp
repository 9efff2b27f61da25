#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "fracture/shape.hpp"
#include "geometry/motion.hpp"
#include "scene/settings.hpp"

namespace shatterbox {

/// A shape somewhere in the world.
struct Placed {
    int object = 0;  ///< Index into the simulation's objects.
    std::shared_ptr<const Shape> shape;
    Motion motion;
    /// From image pixels to the world. A shard inherits its parent's bit for bit, and keeps it
    /// until it moves, so that a strike cannot shift the picture by so much as a rounding error.
    Affine placement;
    Affine previous_placement;  ///< One tick earlier, for drawing between ticks.

    /// The same place and movement, for a part of this shape.
    [[nodiscard]] Placed part(Shape part_shape) const {
        const Vec2 position = placement(part_shape.moments.centroid);
        return {object,
                std::make_shared<const Shape>(std::move(part_shape)),
                {position, motion.angle, motion.velocity_at(position), motion.spin},
                placement,
                previous_placement};
    }

    /// `scale` is the object's.
    void move(const Motion& moved, Vec2 scale) {
        motion = moved;
        placement = Affine::placing(shape->moments.centroid, scale, moved.angle, moved.position);
    }

    /// Around the collider.
    [[nodiscard]] Bounds world_bounds() const {
        Bounds bounds;
        for (const Ring& outline : shape->collider.outlines) {
            for (const Vec2 vertex : outline) {
                bounds.include(placement(vertex));
            }
        }
        return bounds;
    }

    /// `progress` runs from 0 at the tick before to 1 at this one.
    [[nodiscard]] Affine placement_at(double progress) const {
        return blend(previous_placement, placement, progress);
    }
};

/// How a piece came about, and its parent before it.
struct Lineage {
    std::shared_ptr<const Lineage> parent{};
    std::optional<Pixel> strike{};  ///< None if it was sliced or crumbled.
    Settings settings{};
    std::vector<Polyline> cracks{};  ///< In the image.
};

}  // namespace shatterbox
