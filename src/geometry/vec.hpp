#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <limits>
#include <numbers>

namespace shatterbox {

using Vec2 = glm::dvec2;

/// Pixel (x, y) covers the square from (x, y) to (x + 1, y + 1); y points down.
using Pixel = glm::ivec2;

constexpr double kPi = std::numbers::pi;
constexpr double kRadiansPerDegree = kPi / 180;

inline double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

inline double length_squared(Vec2 v) {
    return v.x * v.x + v.y * v.y;
}

/// A quarter turn from +x toward +y.
inline Vec2 perpendicular(Vec2 v) {
    return {-v.y, v.x};
}

inline Vec2 direction(double radians) {
    return {std::cos(radians), std::sin(radians)};
}

inline double angle_of(Vec2 v) {
    return std::atan2(v.y, v.x);
}

/// The unit vector along `v`, or zero if `v` has no direction.
inline Vec2 unit_or_zero(Vec2 v) {
    const double length = glm::length(v);
    return length > 1e-12 ? v / length : Vec2(0);
}

inline Vec2 centre_of(Pixel pixel) {
    return Vec2(pixel) + 0.5;
}

/// Clamped, so that a point far outside any image is still a valid int.
inline Pixel pixel_at(Vec2 point) {
    return {glm::floor(glm::clamp(point, -1e9, 1e9))};
}

/// An axis-aligned box, empty until it includes a point.
struct Bounds {
    Vec2 min{std::numeric_limits<double>::infinity()};
    Vec2 max{-std::numeric_limits<double>::infinity()};

    void include(Vec2 point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    void include(const Bounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    bool operator==(const Bounds&) const = default;
    [[nodiscard]] bool empty() const { return max.x < min.x; }
    [[nodiscard]] Vec2 size() const { return max - min; }
    [[nodiscard]] Vec2 centre() const { return (min + max) / 2.0; }
    /// A negative margin shrinks it.
    [[nodiscard]] Bounds grown(double margin) const { return {min - margin, max + margin}; }
    /// How far inside this the nearest side of `other` is. It is negative if that sticks out.
    [[nodiscard]] double margin_around(const Bounds& other) const {
        const Vec2 gaps = glm::min(other.min - min, max - other.max);
        return std::min(gaps.x, gaps.y);
    }
    [[nodiscard]] bool overlaps(const Bounds& other) const {
        return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y &&
               other.min.y < max.y;
    }
};

/// Maps p to origin + p.x * x_axis + p.y * y_axis.
struct Affine {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 origin{0, 0};

    /// Scales about `pivot`, then rotates, then puts the pivot at `position`.
    static Affine placing(Vec2 pivot, Vec2 scale, double radians, Vec2 position) {
        const Vec2 along = direction(radians);
        Affine result{along * scale.x, perpendicular(along) * scale.y, Vec2(0)};
        result.origin = position - result(pivot);
        return result;
    }

    bool operator==(const Affine&) const = default;
    Vec2 operator()(Vec2 p) const { return origin + p.x * x_axis + p.y * y_axis; }

    /// Applies `first`, then this.
    Affine operator*(const Affine& first) const {
        return {first.x_axis.x * x_axis + first.x_axis.y * y_axis,
                first.y_axis.x * x_axis + first.y_axis.y * y_axis, (*this)(first.origin)};
    }

    [[nodiscard]] Affine inverse() const {
        const double determinant = cross(x_axis, y_axis);
        return {Vec2(y_axis.y, -x_axis.y) / determinant, Vec2(-y_axis.x, x_axis.x) / determinant,
                unapply(Vec2(0))};
    }

    [[nodiscard]] Vec2 unapply(Vec2 p) const {
        return Vec2(cross(p - origin, y_axis), cross(x_axis, p - origin)) / cross(x_axis, y_axis);
    }
};

/// Straight-line blend, close enough for two poses one tick apart.
inline Affine blend(const Affine& from, const Affine& to, double share) {
    const auto mix = [share](Vec2 a, Vec2 b) { return b + (a - b) * (1 - share); };
    return {mix(from.x_axis, to.x_axis), mix(from.y_axis, to.y_axis), mix(from.origin, to.origin)};
}

}  // namespace shatterbox
