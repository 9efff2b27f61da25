#pragma once

#include <memory>
#include <optional>

#include "geometry/space.hpp"
#include "scene/sprite.hpp"

namespace shatterbox {

/// A picture that is seen behind the plane, over the background. Nothing touches it.
struct Backing {
    std::shared_ptr<const Sprite> picture;
    Vec2 centre{};  ///< Metres, as is the next.
    double height = 0;

    bool operator==(const Backing&) const = default;
};

/// What a shot changes in how things are lit and seen. None of it affects the simulation.
struct Optics {
    std::optional<Vec3> toward_lamp{};  ///< A unit vector. With none, the lamp is the room's.
    double focus = 0;            ///< From 0 to 1: how far what is off the plane is out of focus.
    double extrude = 0;          ///< Metres: the depth of an unbroken picture.
    double crack_width = 1;      ///< Times the usual.
    std::optional<Rgba> glow{};  ///< The light that comes out of cracks.
    std::optional<Backing> backing{};

    bool operator==(const Optics&) const = default;
};

}  // namespace shatterbox
