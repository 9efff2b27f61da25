#include "render/debris.hpp"

#include <algorithm>
#include <bit>

#include "fracture/random.hpp"
#include "scene/scene.hpp"

namespace shatterbox {
namespace {

// For each metre across of what broke.
constexpr double kSpecksPerMetre = 36;
constexpr double kGlitterPerMetre = 34;
constexpr double kSplintersPerMetre = 22;
constexpr double kPuffsPerMetre = 3.6;

constexpr double kLargestFeltSize = 3;  ///< Metres.
constexpr double kLeastFlashingSize = 1;
constexpr double kHardestFeltForce = 12;

Rgba paled(Rgba colour, double share, double opacity) {
    const auto channel = [&](std::uint8_t level) {
        return channel_level(std::lerp(level / 255.0, 1.0, share));
    };
    return {channel(colour.r), channel(colour.g), channel(colour.b), channel_level(opacity)};
}

}  // namespace

std::vector<Particle> specks_of(const Event& event) {
    const Shape& shape = *event.broken.shape;
    const std::vector<Segment> cracks =
        event.lineage ? segments_of(event.lineage->cracks) : std::vector<Segment>();
    const Settings settings = event.lineage && event.lineage->strike && event.broken.in_plane()
                                  ? event.lineage->settings
                                  : Settings();
    Random random(hash_combine(event.tick, shape.moments.area));
    const auto wanted = static_cast<int>(
        kSpecksPerMetre * std::min(event.size + 0.1, kLargestFeltSize) * event.material->dust);
    std::vector<Particle> specks;
    for (int tries = 0; tries < 4 * wanted && std::ssize(specks) < wanted; ++tries) {
        const Segment crack = cracks.empty()
                                  ? Segment{Vec2(shape.box.min), Vec2(shape.box.max)}
                                  : cracks[random.below(static_cast<int>(cracks.size()))];
        const Pixel pixel = pixel_at(glm::mix(crack.from, crack.to, random.between(0, 1)));
        if (!contains(shape.solid, pixel)) {
            continue;
        }
        const Vec2 position = event.broken.placement(centre_of(pixel));
        const Vec2 push =
            unit_or_zero(position - event.position) + direction(random.between(0, 2 * kPi));
        const double wait = settings[Setting::CrackTime] + settings[Setting::CrackHold] +
                            settings[Setting::ReleaseTime] *
                                std::min(1.0, glm::distance(position, event.position) / event.size);
        const double size = 0.012 + 0.035 * std::pow(random.between(0, 1), 2);
        specks.push_back(
            {Particle::Kind::Speck,
             event.tick + wait * kTicksPerSecond,
             random.between(0.4, 1.1),
             position,
             event.broken.motion.velocity_at(position) * 0.5 +
                 push * random.between(0.3, 0.35 * std::min(event.force, kHardestFeltForce) + 0.3),
             size,
             random.between(-12, 12),
             {},
             std::min(position.y, size / 2),
             event.broken.object,
             centre_of(pixel)});
        if (event.is_solid && event.material->bulk.debris == Debris::Glitter && tries % 2 == 0) {
            Particle& grain = specks.back();
            grain.kind = Particle::Kind::Glitter;
            grain.size /= 2;
            grain.spin *= 3;
            grain.colour = paled(event.material->bulk.side, 0.8, 1);
        }
    }
    return specks;
}

std::vector<Particle> debris_of(const Event& event) {
    using enum Particle::Kind;
    Random random(hash_combine(event.tick, std::bit_cast<std::uint64_t>(event.position.x)));
    const Bulk& bulk = event.material->bulk;
    const double size = std::min(event.size, kLargestFeltSize);
    const double force = std::min(event.force, kHardestFeltForce);
    std::vector<Particle> debris;
    const auto spray = [&](double per_metre, double speed, auto make) {
        for (auto left = static_cast<int>(per_metre * size * std::min(1.0, force / 8)); left > 0;
             --left) {
            Particle particle = make();
            const Vec2 way = direction(random.between(0, 2 * kPi));
            particle.birth = event.tick;
            particle.position = event.position + way * size * random.between(0, 0.05);
            particle.velocity = way * speed * random.between(0.1, 1);
            particle.ground = std::min(event.position.y, random.between(-0.3, 0.4));
            debris.push_back(particle);
        }
    };
    if (bulk.debris == Debris::Glitter) {
        spray(kGlitterPerMetre, force, [&] {
            return Particle{.kind = Glitter,
                            .life = random.between(0.5, 1.4),
                            .size = random.between(0.01, 0.028),
                            .spin = random.between(15, 50),
                            .colour = paled(bulk.side, random.between(0.5, 1), 1)};
        });
    } else if (bulk.debris == Debris::Splinters) {
        spray(kSplintersPerMetre, 1.1 * force, [&] {
            return Particle{.kind = Splinter,
                            .life = random.between(0.7, 1.5),
                            .size = random.between(0.04, 0.17),
                            .spin = random.between(-40, 40),
                            .colour = paled(bulk.side, random.between(0, 0.3), 1)};
        });
    }
    const bool is_dusty = bulk.debris == Debris::Puff;
    spray(kPuffsPerMetre * event.material->dust * (is_dusty ? 1 : 0.5), 2.2 * size, [&] {
        return Particle{.kind = Smoke,
                        .life = random.between(0.6, 1.2),
                        .size = size * random.between(0.2, 0.36),
                        .spin = random.between(-4, 4),
                        .colour = paled(bulk.side, 0.55, is_dusty ? 0.38 : 0.2)};
    });
    if (size >= kLeastFlashingSize) {
        debris.push_back({Flash,
                          static_cast<double>(event.tick),
                          0.1,
                          event.position,
                          {},
                          0.03 * size * force,
                          0,
                          {255, 250, 235, 210},
                          event.position.y});
    }
    return debris;
}

}  // namespace shatterbox
