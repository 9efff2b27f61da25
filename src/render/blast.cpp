#include "render/blast.hpp"

#include <algorithm>
#include <bit>

#include "fracture/random.hpp"

namespace shatterbox {
namespace {

constexpr int kSmokeClouds = 11;
constexpr int kFlames = 16;
constexpr int kSparks = 46;
constexpr double kSparkDrag = 2.5;
constexpr int kSootSmears = 9;
constexpr double kFullForce = 12;  ///< Metres a second. A gentler blast has a smaller fire.

void paint_soot(SpriteBatch& batch, const Affine& placement, double opacity, Random& random) {
    const Paint soot{.opacity = opacity, .light = {0.05, 0.04, 0.04}};
    for (int smear = 0; smear < kSootSmears; ++smear) {
        const double angle = 2 * kPi * (smear + random.between(0, 1)) / kSootSmears;
        const double length = random.between(0.35, 0.8);
        batch.add_haze(Veil::SmokeInFront, Haze::Cloud, smear,
                       placement * Affine::placing({-0.65, 0}, {length, random.between(0.16, 0.34)},
                                                   angle, {}),
                       {.opacity = 0.5 * opacity, .light = soot.light});
    }
    batch.add_haze(Veil::SmokeInFront, Haze::Cloud, 0,
                   placement * Affine::placing({}, Vec2(0.75), random.between(0, 6), {}), soot);
}

}  // namespace

std::vector<Particle> fireball_of(const Event& blast) {
    using enum Particle::Kind;
    Random random(hash_combine(blast.tick, std::bit_cast<std::uint64_t>(blast.position.x)));
    const double radius = blast.size * std::sqrt(std::clamp(blast.force / kFullForce, 0.1, 1.0));
    std::vector<Particle> particles;
    const auto add = [&](Particle::Kind kind, double delay, double life, double speed, double size,
                         Rgba colour) {
        const Vec2 way = direction(random.between(0, 2 * kPi));
        particles.push_back({kind,
                             blast.tick + delay,
                             life,
                             {blast.position, 0},
                             {way * speed * radius, 0},
                             size,
                             random.between(-1, 1) * (kind == Glitter ? 40 : 6),
                             colour,
                             kind == Glitter ? kSparkDrag : Particle().drag});
    };
    for (int i = 0; i < kSmokeClouds; ++i) {
        const std::uint8_t grey = channel_level(random.between(0.28, 0.55));
        add(Smoke, random.between(2, 8), random.between(1.1, 1.8), random.between(1.5, 4.6),
            radius * random.between(0.4, 0.62), {grey, grey, grey, 235});
    }
    for (int i = 0; i < kFlames; ++i) {
        const double outer = 1 - static_cast<double>(i) / kFlames;  // The core burns longest.
        add(Fire, 0, random.between(0.22, 0.42) + 0.25 * (1 - outer),
            5.6 * outer * random.between(0.7, 1),
            radius * random.between(0.3, 0.42) * (1.4 - 0.7 * outer), {255, 255, 255, 255});
    }
    for (int i = 0; i < kSparks; ++i) {
        add(Glitter, 0, random.between(0.4, 1.1), random.between(1.5, 5.5),
            random.between(0.012, 0.028), {255, channel_level(random.between(0.6, 0.9)), 90, 255});
    }
    add(Flash, 0, 0.16, 0, 1.9 * radius, {255, 240, 200, 255});
    return particles;
}

void paint_scorch(SpriteBatch& batch, const Scorch& scorch, Vec2 arena, const Room& room,
                  const Viewpoint& viewpoint) {
    const Space space = Space::of_arena(arena);
    const Vec2 centre = scorch.centre;
    const double radius = 0.75 * scorch.radius;
    Random random(std::bit_cast<std::uint64_t>(centre.x + centre.y));
    const auto paint_on = [&](const Sheet& surface, double opacity) {
        paint_soot(batch, viewpoint.pixels_of(surface).around({}), opacity, random);
    };
    // What a blast leaves on the wall stays clear of the floor, and of the sky.
    const double on_wall = std::min({radius, 1.3 * centre.y, room.wall_height(arena) - centre.y});
    if (on_wall > 0) {
        paint_on({{on_wall, 0, 0}, {0, on_wall, 0}, {centre, -space.depth}}, 0.45);
    }
    if (const double nearness = 1 - std::pow(centre.y / std::max(1e-9, scorch.radius), 2);
        nearness > 0) {
        paint_on({{radius, 0, 0}, {0, 0, -std::min(radius, space.depth)}, {centre.x, 0, 0}},
                 0.7 * nearness);
    }
}

}  // namespace shatterbox
