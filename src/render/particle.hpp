#pragma once

#include "render/sprite_batch.hpp"

namespace shatterbox {

/// Something small and short-lived. Where it is follows from its age alone.
struct Particle {
    enum class Kind : std::uint8_t { Grit, Splinter, Glitter, Dust, Smoke, Fire, Flash };

    Kind kind = Kind::Grit;
    double birth = 0;  ///< In ticks.
    double life = 0;   ///< Seconds.
    Vec3 position{};
    Vec3 velocity{};
    double size = 0;  ///< Its radius, in metres.
    double spin = 0;
    Rgba colour{};
    double drag = 6;  ///< The share of its speed that the air takes in a second, at its first rate.

    [[nodiscard]] bool is_haze() const { return kind >= Kind::Dust; }
};

/// Whether any of it is painted within `box`.
bool shows_in(const Bounds& box, const Particle& particle, const Frame& frame, const Look& look);

/// Nothing, if it is not alive at the frame's time or the look leaves it out. `weight` is how many
/// it stands for.
void paint_particle(SpriteBatch& batch, const Particle& particle, const Frame& frame,
                    const Viewpoint& viewpoint, const Look& look, double weight);

}  // namespace shatterbox
