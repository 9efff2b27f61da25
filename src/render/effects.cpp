#include "render/effects.hpp"

#include <algorithm>

#include "render/blast.hpp"
#include "render/debris.hpp"
#include "scene/scene.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kMaxParticles = 3000;
/// Each covers many pixels, which is slow without a GPU.
constexpr std::ptrdiff_t kMaxClouds = 48;
constexpr double kLeastFastPixels = 1.3;
constexpr double kJoltTicks = 14;
constexpr double kMaxShake = 0.06;  ///< Metres.
constexpr double kFaintestShake = 0.006;

double end_of(const Particle& particle) {
    return particle.birth + particle.life * kTicksPerSecond;
}

}  // namespace

void Effects::add(std::span<const Particle> particles) {
    auto clouds = std::ranges::count(particles_, Particle::Kind::Smoke, &Particle::kind);
    for (const Particle& particle : particles) {
        if (particles_.size() < kMaxParticles &&
            (particle.kind != Particle::Kind::Smoke || ++clouds <= kMaxClouds)) {
            particles_.push_back(particle);
            busy_until_ = std::max(busy_until_, end_of(particle));
        }
    }
}

void Effects::notice(std::span<const Event> events, int tick) {
    using enum Event::Kind;
    std::erase_if(particles_,
                  [&](const Particle& particle) { return tick - 1 > end_of(particle); });
    std::erase_if(jolts_, [&](const Jolt& jolt) { return tick - 1 - jolt.birth > kJoltTicks; });
    for (const Event& event : events) {
        if (event.kind == Rewind) {
            particles_.clear();
            jolts_.clear();
            busy_until_ = -1;
            ++revision_;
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
        if (event.kind == Blast) {
            add(fireball_of(event));
        } else if (event.is_solid) {
            add(debris_of(event));
        }
        if (event.kind == Break || event.kind == Crack) {
            add(specks_of(event));
        }
    }
}

bool Effects::shows_in(const Bounds& box, const Frame& frame, const Look& look) const {
    return std::ranges::any_of(particles_, [&](const Particle& particle) {
        return shatterbox::shows_in(box, particle, frame, look);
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

void Effects::draw(SpriteBatch& batch, const Frame& frame, const Look& look,
                   Quality quality) const {
    const double least_size =
        quality == Quality::Fast ? kLeastFastPixels / batch.view().pixels_per_metre : 0;
    for (const Particle& particle : particles_) {
        if (particle.size >= least_size) {
            paint_particle(batch, particle, frame, look);
        }
    }
}

}  // namespace shatterbox
