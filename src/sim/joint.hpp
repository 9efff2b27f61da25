#pragma once

#include <array>
#include <optional>

#include "geometry/polygon.hpp"
#include "scene/scene_joint.hpp"

namespace shatterbox {

/// One end of a joint.
struct Hold {
    int object = -1;  ///< Below 0, it is fixed in the world.
    Vec2 point{};     ///< In the object's image.
    Pixel pixel{};    ///< The solid one nearest the point. Whichever piece owns it is held.
    int piece = 0;    ///< Its id, or 0 once the pixel is gone.
    Vec2 at{};        ///< In the world.
    Vec2 moved{};     ///< In the last tick.
    double turn = 0;  ///< Degrees that its piece has turned from its object's start.

    [[nodiscard]] bool is_fixed() const { return object < 0; }
};

/// How a rope has come apart. Each half then shrinks toward its end.
struct Parting {
    Polyline path;     ///< As it hung.
    double share = 0;  ///< Of the way along it.
    bool burns = false;
    int age = 0;  ///< Ticks.
};

/// That share of the way along a path of two or more even segments.
Vec2 point_along(const Polyline& path, double share);

struct Joint {
    SceneJoint definition;
    std::array<Hold, 2> holds{};
    bool broken = false;
    std::optional<Parting> parting{};  ///< Until nothing is left of it.

    /// The angle that its limits bound, in degrees, or 0 if it has none.
    [[nodiscard]] double turned() const;
    /// As it hangs now, from the first end to the second. Only a slack rope is not straight.
    [[nodiscard]] Polyline path() const;
    /// A rope parts that share of the way along.
    void snap(double share, bool burns = false);
    /// What is left of a parted rope, or was `lag` ticks ago, from that end to its tip. It is empty
    /// if nothing is.
    [[nodiscard]] Polyline half(int end, double lag = 0) const;
    /// The share of the way along at which a rope that is whole crosses the line.
    [[nodiscard]] std::optional<double> crossing(Vec2 from, Vec2 to) const;
    /// The share of the way along that is nearest the point, if that is within `reach` metres.
    [[nodiscard]] std::optional<double> passing(Vec2 point, double reach) const;
};

}  // namespace shatterbox
