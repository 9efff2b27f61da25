#pragma once

#include "geometry/projective.hpp"
#include "geometry/triangulate.hpp"

namespace shatterbox {

/// As a Lens has it. What reaches nearer than this cannot be projected.
constexpr double kAtTheEye = 0.005;

/// An edge of an image as it lies on the target, in the target's pixels. One that reaches the eye
/// has no length.
struct SeenEdge {
    Vec2 from{};
    Vec2 to{};
    Vec2 way{};  ///< A unit vector, as is the next.
    Vec2 inward{};
    double length = 0;
    double across = 0;  ///< Pixels of the target to one of the image, square to the edge.
    Vec2 inward_in_image{};

    /// `area` is the target's square pixels to one of the image. It is negative in a mirror.
    SeenEdge(Vec2 start, Vec2 end, const Projective& to_target, double area) {
        if (std::min(to_target.divisor(start), to_target.divisor(end)) < kAtTheEye) {
            return;
        }
        from = to_target(start);
        to = to_target(end);
        length = glm::distance(from, to);
        const double in_image = glm::distance(start, end);
        if (length > 1e-9) {
            way = (to - from) / length;
            inward = perpendicular(way) * std::copysign(1.0, area);
            across = std::max(1e-6, std::abs(area) * in_image / length);
            inward_in_image = perpendicular(end - start) / in_image;
        }
    }
};

/// Edges are smoothed by a strip outside them that fades over this many pixels. Unlike
/// multisampling, that costs next to nothing without a GPU, and has every level of grey.
constexpr double kFeather = 1;

}  // namespace shatterbox
