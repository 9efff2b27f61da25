#pragma once

#include <optional>
#include <span>

#include "geometry/lens.hpp"

namespace shatterbox {

/// Says where things are in a view, through the lens of its orbit. Places in the frame are in the
/// view's metres.
class Viewfinder {
public:
    Viewfinder(const View& view, Vec2 arena)
        : view_(view), lens_(Space::of_arena(arena), view.orbit) {}

    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] const Lens& lens() const { return lens_; }

    /// Around an outline on a face, with `margin` metres beyond it. What is at or behind the eye is
    /// left out, so the bounds may be empty.
    [[nodiscard]] Bounds bounds_seen(const Sheet& face, std::span<const Vec2> outline,
                                     double margin = 0) const;
    /// Where a point appears, unless it is at or behind the eye.
    [[nodiscard]] std::optional<Vec2> see(Vec3 point) const;
    /// The point of the plane that appears at a place, unless that looks past the plane.
    [[nodiscard]] std::optional<Vec2> point_at(Vec2 place) const;
    /// Around the part of the plane that the frame shows, unless a corner looks past the plane.
    [[nodiscard]] std::optional<Bounds> plane_in_view() const;

private:
    View view_;
    Lens lens_;
};

}  // namespace shatterbox
