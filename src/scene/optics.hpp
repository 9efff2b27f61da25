#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "geometry/space.hpp"
#include "scene/sprite.hpp"

namespace shatterbox {

/// A picture that is seen with the plane, and that nothing touches.
struct Backing {
    std::shared_ptr<const Sprite> picture;
    Affine placement{};  ///< From its pixels to the world.
    /// It is drawn over all the pieces. Otherwise it is behind them, over the background.
    bool is_in_front = false;
    std::optional<double> reveal_tick{};  ///< It is unseen until then.

    [[nodiscard]] double opacity_at(double tick) const {
        constexpr double kFadingTicks = 8;
        return reveal_tick ? std::clamp((tick - *reveal_tick) / kFadingTicks, 0.0, 1.0) : 1;
    }
    bool operator==(const Backing&) const = default;
};

/// What a shot changes in how things are lit and seen. None of it affects the simulation.
struct Optics {
    std::optional<Vec3> toward_lamp{};  ///< A unit vector. With none, the lamp is the room's.
    double focus = 0;            ///< From 0 to 1: how far what is off the plane is out of focus.
    double extrude = 0;          ///< Metres: the depth of an unbroken picture.
    double crack_width = 1;      ///< Times the usual.
    std::optional<Rgba> glow{};  ///< The light that comes out of cracks.
    std::vector<Backing> backings{};  ///< From the back to the front.

    bool operator==(const Optics&) const = default;
};

}  // namespace shatterbox
