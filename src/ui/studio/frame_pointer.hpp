#pragma once

#include <optional>
#include <string>

#include "geometry/polygon.hpp"
#include "image/image.hpp"
#include "record/viewfinder.hpp"

namespace shatterbox {

/// The monitor's frame in the window, and what the mouse does over it. Lengths are in points.
struct FramePointer {
    Bounds box;
    Bounds reach;       ///< The box, and the room beside it for a tool's slider.
    Viewfinder finder;  ///< Of the frame that is shown, at the size of the box.
    Vec2 mouse{};
    bool is_over = false;
    bool is_held = false;   ///< The left button is down, since a press within reach.
    bool is_click = false;  ///< That press has just come.
    double notches = 0;     ///< Of the wheel over the frame.

    /// Where a point of the plane is seen, unless it is behind the eye.
    [[nodiscard]] std::optional<Vec2> on_screen(Vec2 point) const {
        const std::optional<Vec2> seen = finder.see({point, 0});
        return seen ? std::optional(box.min + finder.view().world_to_screen()(*seen)) : seen;
    }
    /// The point of the plane under the mouse, unless that looks past the plane.
    [[nodiscard]] std::optional<Vec2> point() const {
        return finder.point_at(finder.view().world_to_screen().unapply(mouse + 0.5 - box.min));
    }
    /// The nearest place at which a handle is whole within the frame.
    [[nodiscard]] Vec2 kept_inside(Vec2 place) const;

    /// A line in the plane, without what is behind the eye.
    void draw_in_plane(const Polyline& line, Rgba colour) const;
    /// Says what a handle has set, at the foot of the frame.
    void draw_caption(const std::string& words) const;
};

Polyline circle_about(Vec2 centre, double radius);

/// Such as "20° left, 5° up".
std::string words_for_angles(double right, double up);

/// For a value that a drag sets, so that its text is short.
inline double to_tenth(double value) {
    return std::round(10 * value) / 10 + 0.0;  // The sum is never minus zero.
}

}  // namespace shatterbox
