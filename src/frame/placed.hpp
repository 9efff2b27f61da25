#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "fracture/damage.hpp"
#include "fracture/shape.hpp"
#include "frame/boxed.hpp"
#include "frame/crack_front.hpp"
#include "geometry/motion.hpp"
#include "geometry/plate.hpp"
#include "scene/settings.hpp"

namespace shatterbox {

/// A shape that has left the plane, and flies or lies as a plate.
struct Loose {
    Plate plate;
    Pose previous_pose;  ///< One tick earlier.
    Vec2 scale{};        ///< The object's.
    Space space;
};

/// A shape somewhere in the world.
struct Placed {
    int object = 0;  ///< Index into the simulation's objects.
    std::shared_ptr<const Shape> shape;
    Motion motion;  ///< Out of the plane, that of the plate with its depth left out.
    /// From image pixels to where they are seen in the plane. A shard inherits its parent's bit for
    /// bit, and keeps it until it moves, so that a strike cannot shift the picture by so much as a
    /// rounding error.
    Projective placement;
    Projective previous_placement;  ///< One tick earlier, for drawing between ticks.
    double thickness = 0;           ///< Metres. With none, it is drawn flat and unlit.
    Boxed<Loose> loose{};
    std::shared_ptr<const Damage> damage{};  ///< It is null if there is none.
    /// It is what local damage has left standing, and looks and collides as its whole object did.
    bool is_slab = false;

    [[nodiscard]] bool in_plane() const { return !loose; }

    /// The same place and movement, for a part of this shape. It has no damage.
    [[nodiscard]] Placed part(Shape part_shape) const;

    /// Within the plane. `scale` is the object's.
    void move(const Motion& moved, Vec2 scale) {
        motion = moved;
        placement = Affine::placing(shape->moments.centroid, scale, moved.angle, moved.position);
    }

    /// Makes where it is also where it was a tick ago.
    void stand_still() {
        previous_placement = placement;
        if (loose) {
            loose->previous_pose = static_cast<const Pose&>(loose->plate);
        }
    }

    /// Makes it a plate, with the place and movement that it has.
    void leave_plane(Vec2 scale, const Space& space);
    /// After a change to its plate.
    void follow_plate();

    /// Around the collider, as it is seen.
    [[nodiscard]] Bounds world_bounds() const;

    // `progress` runs from 0 at the tick before to 1 at this one.

    [[nodiscard]] Projective placement_at(double progress) const;
    /// Where in space the face is that the eye sees.
    [[nodiscard]] Sheet face_at(double progress) const;
};

/// How a piece came about, and its parent before it.
struct Lineage {
    std::shared_ptr<const Lineage> parent{};
    std::optional<Pixel> strike{};  ///< None if it was sliced or crumbled.
    Settings settings{};
    std::vector<Polyline> cracks{};  ///< In the image.
    std::shared_ptr<const CrackFront> front{};
};

}  // namespace shatterbox
