#pragma once

#include "render/sprite_batch.hpp"
#include "scene/look.hpp"

namespace shatterbox {

/// Something small and short-lived. Where it is follows from its age alone.
struct Particle {
    enum class Kind : std::uint8_t { Speck, Splinter, Glitter, Smoke, Fire, Flash };

    Kind kind = Kind::Speck;
    double birth = 0;  ///< In ticks.
    double life = 0;   ///< Seconds.
    Vec2 position{};
    Vec2 velocity{};
    double size = 0;  ///< Metres.
    double spin = 0;
    Rgba colour{};
    double ground = 0;  ///< Where it is seen to meet the floor.
    // A speck takes its colour from a picture.
    int object = 0;
    Vec2 pixel{};
};

/// Whether any of it is painted within `box`.
bool shows_in(const Bounds& box, const Particle& particle, const Frame& frame, const Look& look);

/// Nothing, if it is not alive at the frame's time or the look leaves it out.
void paint_particle(SpriteBatch& batch, const Particle& particle, const Frame& frame,
                    const Look& look);

}  // namespace shatterbox
