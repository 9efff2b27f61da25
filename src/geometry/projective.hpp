#pragma once

#include "geometry/vec.hpp"

namespace shatterbox {

/// A flat thing seen in perspective: maps p to top(p) / (dot(slope, p) + base). Made from an Affine
/// alone, it gives that map's results bit for bit.
struct Projective {
    Affine top;
    Vec2 slope{};
    double base = 1;

    Projective() = default;
    Projective(const Affine& affine, Vec2 its_slope = {}, double its_base = 1)
        : top(affine), slope(its_slope), base(its_base) {}

    [[nodiscard]] double divisor(Vec2 p) const { return glm::dot(slope, p) + base; }

    Vec2 operator()(Vec2 p) const { return top(p) / divisor(p); }

    /// Far from any image if the thing is seen edge-on.
    [[nodiscard]] Vec2 unapply(Vec2 p) const {
        const Affine toward{top.x_axis - p * slope.x, top.y_axis - p * slope.y, top.origin};
        return cross(toward.x_axis, toward.y_axis) != 0 ? toward.unapply(p * base) : Vec2(-1e9);
    }

    /// The affine map that is most like it around `p`.
    [[nodiscard]] Affine around(Vec2 p) const {
        const Vec2 seen = (*this)(p);
        const Vec2 x_axis = (top.x_axis - seen * slope.x) / divisor(p);
        const Vec2 y_axis = (top.y_axis - seen * slope.y) / divisor(p);
        return {x_axis, y_axis, seen - p.x * x_axis - p.y * y_axis};
    }
};

/// Applies `first`, then `second`.
inline Projective operator*(const Affine& second, const Projective& first) {
    const auto column = [&](Vec2 v, double weight) {
        return second.origin * weight + v.x * second.x_axis + v.y * second.y_axis;
    };
    return {{column(first.top.x_axis, first.slope.x), column(first.top.y_axis, first.slope.y),
             column(first.top.origin, first.base)},
            first.slope,
            first.base};
}

}  // namespace shatterbox
