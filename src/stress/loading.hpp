#pragma once

#include <vector>

#include "geometry/vec.hpp"

namespace shatterbox {

// These are in the pixels and along the axes of a piece's image, and in any one unit of force.

struct Load {
    Vec2 point{};
    Vec2 force{};
    double torque = 0;  ///< From x toward y.
    double radius = 0;  ///< It is spread this far around its point, and always over a few cells.
};

/// Something firm that the piece rests on. It pushes as hard as it must, and never pulls.
struct Bearing {
    Vec2 point{};
    Vec2 way{};
    double radius = 0;
};

/// Whatever of it is not in balance speeds the piece up, and is borne by its inertia.
struct Loading {
    Vec2 weight{};  ///< Of one pixel.
    std::vector<Load> loads{};
    std::vector<Bearing> bearings{};
    /// If that way is not zero, only what lies that way from the point has any weight.
    Vec2 heavy_way{};
    Vec2 heavy_from{};
};

}  // namespace shatterbox
