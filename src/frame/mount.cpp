#include "frame/mount.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

/// A shelf is this many times as long as it is thick, and fills this share of its box.
constexpr double kShelfShape = 4;
constexpr double kShelfFill = 0.6;
constexpr double kSteepestShelf = 0.7;  ///< The sine of its slope.
constexpr double kLargestPeg = 0.75;    ///< Units across.
constexpr double kShortestShelf = 2.4;  ///< Units. Brackets would dwarf a shorter one.
constexpr double kTouching = 0.1;       ///< Metres.

bool is_shelf(const Frame::Held& piece) {
    const Vec2 size(piece.shape->box.size());
    const Vec2 along =
        unit_or_zero(size.x > size.y ? piece.placement.x_axis : piece.placement.y_axis);
    return std::max(size.x, size.y) > kShelfShape * std::min(size.x, size.y) &&
           std::ranges::count_if(piece.shape->collider.outlines,
                                 [](const Ring& ring) { return signed_area(ring) > 0; }) == 1 &&
           static_cast<double>(piece.shape->moments.area) > kShelfFill * size.x * size.y &&
           std::abs(along.y) < kSteepestShelf;
}

/// The point of its outline near `x` that is highest, or for a `side` of -1 lowest.
Vec2 rim_at(const Frame::Held& piece, double x, double side) {
    const auto merit = [&](Vec2 point) { return side * point.y - 3 * std::abs(point.x - x); };
    Vec2 best = piece.placement(piece.shape->collider.outlines[0][0]);
    for (const Ring& outline : piece.shape->collider.outlines) {
        for_each_edge(outline, [&](Vec2 from, Vec2 to) {
            const Vec2 a = piece.placement(from);
            const Vec2 b = piece.placement(to);
            const double share = a.x != b.x ? std::clamp((x - a.x) / (b.x - a.x), 0.0, 1.0) : 0;
            const Vec2 point = glm::mix(a, b, share);
            best = merit(point) > merit(best) ? point : best;
        });
    }
    return best;
}

/// The leftmost and the rightmost corner that is lower than `height`.
std::vector<Vec2> ends_of_base(const Frame::Held& piece, double height) {
    Bounds base;
    for (const Ring& outline : piece.shape->collider.outlines) {
        for (const Vec2 vertex : outline) {
            if (const Vec2 point = piece.placement(vertex); point.y < height) {
                base.include(point);
            }
        }
    }
    return {base.min, {base.max.x, base.min.y}};
}

}  // namespace

double unit_of_room(Vec2 arena) {
    return std::min(arena.x, arena.y) / 9;
}

Bounds bounds_of(const Frame::Held& held) {
    Bounds box;
    for (const Ring& outline : held.shape->collider.outlines) {
        for (const Vec2 vertex : outline) {
            box.include(held.placement(vertex));
        }
    }
    return box;
}

bool stands_on(const Bounds& upper, const Bounds& lower) {
    return std::abs(upper.min.y - lower.max.y) < kTouching &&
           lower.min.y < upper.min.y - kTouching && upper.centre().x > lower.min.x &&
           upper.centre().x < lower.max.x;
}

Mount mount_of(const Frame::Held& held, Vec2 arena, bool has_wall) {
    using enum Mount::Kind;
    const double unit = unit_of_room(arena);
    const Bounds box = bounds_of(held);
    const auto pair_at = [&](double share, double side) {
        return std::vector{rim_at(held, std::lerp(box.min.x, box.max.x, share), side),
                           rim_at(held, std::lerp(box.max.x, box.min.x, share), side)};
    };
    if (box.min.y < 0.1 * unit) {
        return {Feet, ends_of_base(held, box.min.y + 0.2 * unit)};
    }
    if (has_wall && glm::length(box.size()) < kLargestPeg * unit) {
        return {Pegs, {box.centre()}};
    }
    if (has_wall && is_shelf(held)) {
        return box.size().x < kShortestShelf * unit ? Mount{Pegs, pair_at(0.25, -1)}
                                                    : Mount{Brackets, pair_at(0.16, -1)};
    }
    if (box.size().x > 1.3 * box.size().y || box.size().x > 3 * unit) {
        return {Wires, pair_at(0.2, 1)};
    }
    return {Wires, {rim_at(held, box.centre().x, 1)}};
}

}  // namespace shatterbox
