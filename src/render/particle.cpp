#include "render/particle.hpp"

#include <algorithm>

#include "scene/scene.hpp"

namespace shatterbox {
namespace {

// Per second.
constexpr double kAirDrag = 2.5;
constexpr double kHazeDrag = 6;
constexpr double kRising = 0.4;  ///< Of its size each second, as hot or fine things do.

/// A particle at one moment.
struct Moment {
    Vec2 position{};
    double angle = 0;
    double spent = 0;  ///< From 0 to 1.
};

Moment falling(const Particle& particle, double seconds, const Frame& frame) {
    const double coasted = (1 - std::exp(-kAirDrag * seconds)) / kAirDrag;
    Vec2 position = particle.position + particle.velocity * coasted -
                    Vec2(0, frame.gravity * (seconds - coasted) / kAirDrag);
    if (frame.has_walls) {
        position.y = std::max(position.y, particle.ground);
    }
    return {position, particle.spin * (1 + coasted), seconds / particle.life};
}

Moment drifting(const Particle& particle, double seconds, const Frame& frame) {
    const double coasted = (1 - std::exp(-kHazeDrag * seconds)) / kHazeDrag;
    Vec2 position = particle.position + particle.velocity * coasted +
                    Vec2(0, kRising * particle.size * seconds);
    if (frame.has_walls) {
        position.y = std::max(position.y, particle.ground);
    }
    return {position, particle.spin * (0.3 + 0.4 * seconds), seconds / particle.life};
}

void paint_speck(SpriteBatch& batch, const Particle& speck, const Moment& now) {
    const std::array corners{speck.pixel + Vec2(-0.5, -0.4), speck.pixel + Vec2(0.5, -0.2),
                             speck.pixel + Vec2(-0.1, 0.5)};
    batch.add(speck.object, corners,
              Affine::placing(speck.pixel, Vec2(2 * speck.size), now.angle, now.position),
              {.tint = {255, 255, 255, 40}, .opacity = 1 - std::pow(now.spent, 3)});
}

void paint_diamond(SpriteBatch& batch, Vec2 centre, Vec2 along, double width, const Paint& paint) {
    const Vec2 across = perpendicular(along) * width;
    batch.add_plain(quad(centre - along, centre - across, centre + along, centre + across), paint);
}

void paint_splinter(SpriteBatch& batch, const Particle& splinter, const Moment& now) {
    paint_diamond(batch, now.position, direction(now.angle) * splinter.size, 0.11,
                  {.tint = splinter.colour,
                   .opacity = 1 - std::pow(now.spent, 4),
                   .light = Vec3(0.85 + 0.25 * std::sin(2 * now.angle))});
}

/// A grain that flares into a star whenever it turns to the lamp.
void paint_glitter(SpriteBatch& batch, const Particle& grain, const Moment& now) {
    const double flare = std::pow(std::sin(now.angle), 8);
    const Paint paint{grain.colour, (0.6 + 0.4 * flare) * (1 - std::pow(now.spent, 3)), 0.3};
    const double reach = grain.size * (1 + 3.2 * flare);
    const double width = 0.75 * grain.size / reach;
    paint_diamond(batch, now.position, {reach, 0}, width * (1 - 0.3 * flare), paint);
    if (flare > 0.1) {
        paint_diamond(batch, now.position, {0, reach}, width * (1 - 0.3 * flare), paint);
    }
}

Vec3 light_of(Rgba colour) {
    return Vec3(colour.r, colour.g, colour.b) / 255.0;
}

void paint_haze(SpriteBatch& batch, const Particle& particle, const Moment& now) {
    const double left = 1 - now.spent;
    const double swollen = 1 - 0.65 * std::pow(left, 3);
    Paint paint{.opacity = particle.colour.a / 255.0, .light = light_of(particle.colour)};
    if (particle.kind == Particle::Kind::Flash) {
        paint.opacity *= left * left;
        paint.glow = 0.7;
    } else if (particle.kind == Particle::Kind::Fire) {
        // White-hot, then yellow, orange and soot.
        paint.light = {0.22 + 1.5 * left, 0.14 + 0.95 * std::pow(left, 1.7),
                       0.12 + 0.9 * std::pow(left, 9)};
        paint.opacity *= 1 - std::pow(now.spent, 3);
        paint.glow = 0.45 * left;
    } else {
        paint.opacity *= std::min(1.0, 12 * now.spent) * left * std::sqrt(left);
    }
    batch.add_haze(particle.kind == Particle::Kind::Flash ? Haze::Glow : Haze::Cloud,
                   Affine::placing({}, Vec2(particle.size * swollen), now.angle, now.position),
                   paint);
}

/// Nothing, if it is not to be painted.
std::optional<Moment> moment_of(const Particle& particle, const Frame& frame, const Look& look) {
    using enum Particle::Kind;
    const double seconds = (frame.time - particle.birth) * kSecondsPerTick;
    if (seconds <= 0 || seconds >= particle.life ||
        !(particle.kind == Flash ? look.flash : look.dust)) {
        return std::nullopt;
    }
    const bool is_haze = particle.kind == Smoke || particle.kind == Fire || particle.kind == Flash;
    return is_haze ? drifting(particle, seconds, frame) : falling(particle, seconds, frame);
}

}  // namespace

bool shows_in(const Bounds& box, const Particle& particle, const Frame& frame, const Look& look) {
    constexpr double kLongestFlare = 4.2;  // Of its size.
    const std::optional<Moment> now = moment_of(particle, frame, look);
    const double reach = kLongestFlare * particle.size;
    return now && box.overlaps({now->position - reach, now->position + reach});
}

void paint_particle(SpriteBatch& batch, const Particle& particle, const Frame& frame,
                    const Look& look) {
    using enum Particle::Kind;
    const std::optional<Moment> now = moment_of(particle, frame, look);
    if (!now) {
        return;
    }
    switch (particle.kind) {
        case Speck:
            if (particle.object < std::ssize(frame.objects)) {
                paint_speck(batch, particle, *now);
            }
            break;
        case Splinter:
            paint_splinter(batch, particle, *now);
            break;
        case Glitter:
            paint_glitter(batch, particle, *now);
            break;
        case Smoke:
        case Fire:
        case Flash:
            paint_haze(batch, particle, *now);
            break;
    }
}

}  // namespace shatterbox
