#include "render/particle.hpp"

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "scene/scene.hpp"

namespace shatterbox {
namespace {

constexpr double kRising = 0.4;       ///< Of its size each second, as hot things do.
constexpr double kDustWeight = 0.16;  ///< The share of gravity that fine dust feels.
constexpr double kDustSpread = 4.2;   ///< Times its size, by the end of its life.
constexpr double kDustStreak = 0.14;  ///< Seconds: fast dust is drawn out by so much of its flight.
constexpr double kLeastGritPixels = 0.85;
constexpr double kFaintest = 0.012;

/// A particle at one moment.
struct Flight {
    Vec3 position{};
    Vec3 velocity{};
    double angle = 0;
    double spent = 0;  ///< From 0 to 1.
    double radius = 0;
};

/// Nothing, if it is not to be painted.
std::optional<Flight> flight_of(const Particle& particle, const Frame& frame, const Look& look) {
    using enum Particle::Kind;
    const double seconds = (frame.time - particle.birth) * kSecondsPerTick;
    if (seconds <= 0 || seconds >= particle.life ||
        !(particle.kind == Flash ? look.flash : look.dust)) {
        return std::nullopt;
    }
    const double left = std::exp(-particle.drag * seconds);
    const double coasted = (1 - left) / particle.drag;
    const double weight_of_haze = particle.kind == Dust ? kDustWeight : 0;
    const double gravity = frame.gravity * (particle.is_haze() ? weight_of_haze : 1);
    Flight now{particle.position + particle.velocity * coasted, particle.velocity * left,
               particle.spin * (particle.is_haze() ? 1 + 0.3 * seconds : 1 + coasted),
               seconds / particle.life, particle.size};
    now.position.y -= gravity * (seconds - coasted) / particle.drag;
    now.velocity.y -= gravity * coasted;
    if (particle.kind == Dust) {
        now.radius *= std::lerp(1.0, kDustSpread, std::pow(now.spent, 0.6));
        // Eddies carry neighbouring puffs the same way.
        now.position +=
            0.16 * seconds * glm::sin(Vec3(now.position.y, now.position.x, 0) * 2.3 + 1.0);
    } else if (particle.is_haze()) {
        now.radius *= 1 - 0.65 * std::pow(1 - now.spent, 3);
        now.position.y += kRising * particle.size * seconds;
    }
    if (const double floor = particle.is_haze() ? 0.3 * now.radius : now.radius;
        frame.has_walls && now.position.y < floor) {
        now.position.y = floor;
        now.velocity.y = 0;
    }
    if (frame.has_walls) {
        now.position.z = std::max(now.position.z, -Space::of_arena(frame.arena).depth);
    }
    return now;
}

Vec3 light_of(Rgba colour) {
    return Vec3(colour.r, colour.g, colour.b) / 255.0;
}

int variant_of(const Particle& particle) {
    return static_cast<int>(particle.life * 1e4);
}

/// A disc of that radius, drawn out along the trail.
Affine streaked(Vec2 pixel, double radius, Vec2 trail, double angle) {
    const Vec2 way = length_squared(trail) > 0 ? glm::normalize(trail) : Vec2(1, 0);
    return Affine{way * radius + trail / 2.0, perpendicular(way) * radius, pixel + trail / 2.0} *
           Affine::placing({}, Vec2(1), angle - angle_of(way), {});
}

void paint_grain(SpriteBatch& batch, const Particle& grain, const Flight& now,
                 const Viewpoint& viewpoint, double opacity) {
    using enum Particle::Kind;
    const double sharp = now.radius * viewpoint.pixels_per_metre_at(now.position);
    const double soft =
        std::hypot(std::max(sharp, kLeastGritPixels), viewpoint.defocus(now.position));
    const Vec2 trail = viewpoint.blurs()
                           ? viewpoint.trail(now.position, now.velocity * kSecondsPerTick *
                                                               viewpoint.shutter_ticks())
                           : Vec2(0);
    Paint paint{.opacity = opacity * (1 - std::pow(now.spent, 3)) * std::pow(sharp / soft, 2) *
                           soft / (soft + glm::length(trail) / 2),
                .light = light_of(grain.colour) * (1 + 0.2 * std::sin(now.angle))};
    if (grain.kind == Glitter) {  // It is far brighter than white whenever it turns to the lamp.
        paint.opacity *= 0.7 + 5 * std::pow(std::sin(now.angle), 30);
        paint.glow = 0.35;
    }
    const Vec2 pixel = viewpoint.pixel_of(now.position);
    const Veil veil = now.position.z < 0 ? Veil::GritBehind : Veil::GritInFront;
    constexpr double kSlenderness = 9;
    const double extent = 1.5 * soft + (grain.kind == Splinter ? kSlenderness * sharp : 0);
    paint.opacity *=
        viewpoint.left_by_edge(bounds_of(std::array{pixel, pixel + trail}).grown(extent));
    if (grain.kind == Splinter) {
        const double slenderness = kSlenderness * (0.28 + 0.72 * glm::fract(grain.life * 97));
        const double length = soft + sharp * slenderness * (0.6 + 0.4 * std::sin(0.37 * now.angle));
        paint.opacity *= soft / sharp;
        batch.add_haze(veil, Haze::Splinter, 0,
                       streaked(pixel, soft, trail, now.angle) * Affine{{length / soft, 0}}, paint);
    } else if (paint.opacity > kFaintest) {
        const bool is_lump = sharp > 1 && soft < 1.6 * sharp;
        batch.add_haze(veil, is_lump ? Haze::Chip : Haze::Disc, is_lump ? variant_of(grain) : 0,
                       streaked(pixel, soft * (is_lump ? 1.5 : 1.25), trail, now.angle), paint);
    }
}

void paint_haze(SpriteBatch& batch, const Particle& particle, const Flight& now,
                const Viewpoint& viewpoint, double opacity) {
    using enum Particle::Kind;
    const double left = 1 - now.spent;
    const double radius = now.radius * viewpoint.pixels_per_metre_at(now.position);
    Paint paint{.opacity = opacity * particle.colour.a / 255.0, .light = light_of(particle.colour)};
    Vec2 trail(0);
    if (particle.kind == Flash) {
        paint.opacity *= left * left;
        paint.glow = 0.7;
    } else if (particle.kind == Fire) {
        // White-hot, then yellow, orange and soot.
        paint.light = {0.22 + 1.5 * left, 0.14 + 0.95 * std::pow(left, 1.7),
                       0.12 + 0.9 * std::pow(left, 9)};
        paint.opacity *= 1 - std::pow(now.spent, 3);
        paint.glow = 0.45 * left;
    } else if (particle.kind == Dust) {
        const double age = now.spent * particle.life;
        trail = viewpoint.trail(now.position, now.velocity * std::min(age, kDustStreak));
        paint.opacity *= std::min(1.0, 40 * age) * left * particle.size / now.radius *
                         std::sqrt(radius / (radius + glm::length(trail) / 2));
    } else {
        paint.opacity *= std::min(1.0, 12 * now.spent) * left * std::sqrt(left);
    }
    if (paint.opacity > kFaintest) {
        const bool is_flash = particle.kind == Flash;
        batch.add_haze(particle.kind == Dust && particle.velocity.z < 0 ? Veil::SmokeBehind
                                                                        : Veil::SmokeInFront,
                       is_flash ? Haze::Glow : Haze::Cloud, is_flash ? 0 : variant_of(particle),
                       streaked(viewpoint.pixel_of(now.position), radius, trail, now.angle), paint);
    }
}

}  // namespace

bool shows_in(const Bounds& box, const Particle& particle, const Frame& frame, const Look& look) {
    const std::optional<Flight> now = flight_of(particle, frame, look);
    const Lens lens(Space::of_arena(frame.arena), {});
    if (!now || lens.distance(now->position) < Viewpoint::kNearest) {
        return false;
    }
    const Vec2 seen = lens.see(now->position);
    return box.overlaps(Bounds{seen, seen}.grown(2 * now->radius / lens.distance(now->position)));
}

void paint_particle(SpriteBatch& batch, const Particle& particle, const Frame& frame,
                    const Viewpoint& viewpoint, const Look& look, double weight) {
    constexpr double kFadingDistance = 0.45;  // As a Lens has it. Nearer haze would fill the frame.
    if (const std::optional<Flight> now = flight_of(particle, frame, look)) {
        const double distance =
            viewpoint.lens().distance(now->position) / viewpoint.view().orbit.dolly;
        if (const double opacity = weight * glm::smoothstep(0.2, kFadingDistance, distance);
            opacity > 0) {
            (particle.is_haze() ? paint_haze : paint_grain)(batch, particle, *now, viewpoint,
                                                            opacity);
        }
    }
}

}  // namespace shatterbox
