#pragma once

#include <cmath>
#include <cstdint>

#include "geometry/vec.hpp"
#include "scene/material.hpp"

namespace shatterbox {

/// Something in the world that makes a sound. It says what happened, and `audio` decides how that
/// sounds. Excitations never affect the simulation.
struct Excitation {
    enum class Kind : std::uint8_t {
        Knock,  ///< A body lands, collides or is struck.
        Clash,  ///< A shard grazes another as they fly apart.
        Crack,  ///< A crack runs a little further.
        Break,  ///< A body gives way.
        Snap,   ///< A rope parts.
        Blast,
        // The kinds from here on last for a while.
        Scrape,
        Roll,
        Creak,
        Crumble,
        Fire,
        Fuse,
        Motor,
        Flight,  ///< All that moves through the air.
    };

    Kind kind = Kind::Knock;
    double tick = 0;  ///< Fractional between two ticks.
    Vec2 position{};  ///< Where it is seen in the plane.
    const Material* material = &material_at(0);
    Vec2 sides{1};     ///< Metres: the length and width of a rectangle that rings as the body does.
    double speed = 0;  ///< Metres a second. A motor's is in radians a second.
    /// It is the same for all that one body does, which therefore keeps its pitches.
    std::uint64_t source = 0;
    double duration = 0;  ///< Ticks, of a kind that lasts. A later one of its source renews it.
    double count = 1;     ///< How many like it this one stands for.
    double crowd = 0;     ///< How many knocks there have been in a tick, of late.

    [[nodiscard]] bool lasts() const { return kind >= Kind::Scrape; }
    /// Metres: the side of a square of the same area.
    [[nodiscard]] double size() const { return std::sqrt(sides.x * sides.y); }
};

}  // namespace shatterbox
