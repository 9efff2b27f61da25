#include "render/effects.hpp"

#include <algorithm>

#include "render/blast.hpp"
#include "render/debris.hpp"
#include "scene/scene.hpp"

namespace shatterbox {
namespace {

constexpr double kMostGrains = 11000;
/// Each covers many pixels, which is slow without a GPU.
constexpr double kMostClouds = 1100;
constexpr double kJoltTicks = 14;
constexpr double kMaxShake = 0.06;  ///< Metres.
constexpr double kFaintestShake = 0.006;

}  // namespace

// The fuller the air is, the fewer of them it takes, so a later break is never left with none.
void Effects::add(std::vector<Particle> particles) {
    double grain_room = kMostGrains;
    double cloud_room = kMostClouds;
    for (const Spray& spray : sprays_) {
        grain_room -= static_cast<double>(std::ssize(*spray.particles) - spray.clouds);
        cloud_room -= static_cast<double>(spray.clouds);
    }
    grain_room *= 0.6;
    cloud_room *= 0.6;
    std::erase_if(particles, [&](const Particle& particle) {
        constexpr double kRoomForFire = -120;
        return particle.is_haze()
                   ? --cloud_room < (particle.kind == Particle::Kind::Dust ? 0 : kRoomForFire)
                   : --grain_room < 0;
    });
    if (particles.empty()) {
        return;
    }
    Spray spray{.clouds = std::ranges::count_if(particles, &Particle::is_haze)};
    for (const Particle& particle : particles) {
        spray.end = std::max(spray.end, particle.birth + particle.life * kTicksPerSecond);
    }
    busy_until_ = std::max(busy_until_, spray.end);
    new_bytes_ += std::span(particles).size_bytes();
    spray.particles = std::make_shared<const std::vector<Particle>>(std::move(particles));
    sprays_.push_back(std::move(spray));
    ++revision_;
}

void Effects::notice(std::span<const Event> events, int tick) {
    using enum Event::Kind;
    std::erase_if(sprays_, [&](const Spray& spray) { return tick - 1 > spray.end; });
    std::erase_if(jolts_, [&](const Jolt& jolt) { return tick - 1 - jolt.birth > kJoltTicks; });
    new_bytes_ = events.empty() ? new_bytes_ : 0;
    for (const Event& event : events) {
        if (event.kind == Rewind) {
            sprays_.clear();
            jolts_.clear();
            busy_until_ = -1;
            ++revision_;
        }
        if (event.kind == Landing) {
            add(debris_of_landing(event));
        }
        if (event.kind != Break && event.kind != Crack && event.kind != Release &&
            event.kind != Blast) {
            continue;
        }
        ++revision_;
        busy_until_ = std::max(busy_until_, event.tick + kJoltTicks);
        if (const double strength = std::min(kMaxShake, 0.0012 * event.size * event.force);
            strength > kFaintestShake) {
            jolts_.push_back({event.tick, strength});
        }
        if (event.kind != Release) {
            add(event.kind == Blast ? fireball_of(event) : debris_of_break(event));
        }
    }
}

bool Effects::shows_in(const Bounds& box, const Frame& frame, const Look& look) const {
    return std::ranges::any_of(sprays_, [&](const Spray& spray) {
        return std::ranges::any_of(*spray.particles, [&](const Particle& particle) {
            return shatterbox::shows_in(box, particle, frame, look);
        });
    });
}

Vec2 Effects::shake(double time) const {
    Vec2 offset(0);
    for (const Jolt& jolt : jolts_) {
        if (const double age = time - jolt.birth; age > 0 && age < kJoltTicks) {
            offset += Vec2(std::sin(age * 1.1), std::sin(age * 1.5)) * jolt.strength *
                      std::pow(1 - age / kJoltTicks, 2);
        }
    }
    return glm::clamp(offset, -kMaxShake, kMaxShake);
}

void Effects::draw(SpriteBatch& batch, const Frame& frame, const Viewpoint& viewpoint,
                   const DrawOptions& options) const {
    constexpr int kThinning = 4;
    constexpr double kWeightOfFew = 2;
    for (const Spray& spray : sprays_) {
        int count = 0;
        for (const Particle& particle : *spray.particles) {
            const bool is_thinned =
                options.quality == Quality::Fast && particle.kind <= Particle::Kind::Dust;
            if (!is_thinned || ++count % kThinning == 0) {
                paint_particle(batch, particle, frame, viewpoint, options.look,
                               options.dust_opacity * (is_thinned ? kWeightOfFew : 1));
            }
        }
    }
}

}  // namespace shatterbox
