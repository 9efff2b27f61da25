#include "render/effects.hpp"

#include <algorithm>
#include <array>

#include "fracture/random.hpp"
#include "scene/scene.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kMaxSpecks = 3000;
constexpr double kSpecksPerMetre = 36;
constexpr double kMaxSpeckLife = 1.1;  ///< Seconds.
constexpr double kAirDrag = 2.5;       ///< Per second.
constexpr double kJoltTicks = 14;
constexpr double kMaxShake = 0.06;  ///< Metres.
constexpr double kFaintestShake = 0.006;

void draw_ring(SpriteBatch& batch, Vec2 centre, double radius, double spent) {
    constexpr int kSides = 48;
    const double outer = radius * (1 - std::pow(1 - spent, 3));
    for (const double width : {0.04, 0.14, 0.4, 1.0}) {
        std::vector<Vec2> corners;
        for (int side = 0; side < kSides; ++side) {
            const Vec2 a = direction(2 * kPi * side / kSides) * outer;
            const Vec2 b = direction(2 * kPi * (side + 1) / kSides) * outer;
            const double inner = 1 - width * (1 - spent);
            corners.insert(corners.end(), {centre + a, centre + b, centre + a * inner, centre + b,
                                           centre + b * inner, centre + a * inner});
        }
        batch.add_plain(corners,
                        {.tint = {255, 196, 120, 255}, .opacity = 0.22 * (1 - spent), .glow = 1});
    }
}

}  // namespace

void Effects::throw_dust(const Event& event) {
    const Shape& shape = *event.broken.shape;
    const std::vector<Segment> cracks =
        event.lineage ? segments_of(event.lineage->cracks) : std::vector<Segment>();
    Random random(hash_combine(event.tick, shape.moments.area));
    const auto wanted =
        static_cast<int>(kSpecksPerMetre * std::min(event.size + 0.1, 3.0) * event.material->dust);
    for (int tries = 0, made = 0;
         tries < 4 * wanted && made < wanted && specks_.size() < kMaxSpecks; ++tries) {
        const Segment crack = cracks.empty()
                                  ? Segment{Vec2(shape.box.min), Vec2(shape.box.max)}
                                  : cracks[random.below(static_cast<int>(cracks.size()))];
        const Pixel pixel = pixel_at(glm::mix(crack.from, crack.to, random.between(0, 1)));
        if (contains(shape.solid, pixel)) {
            const Vec2 position = event.broken.placement(centre_of(pixel));
            const Vec2 push =
                unit_or_zero(position - event.position) + direction(random.between(0, 2 * kPi));
            const double chance = random.between(0, 1);
            specks_.push_back(
                {event.tick, random.between(0.4, kMaxSpeckLife), event.broken.object,
                 centre_of(pixel), position,
                 event.broken.motion.velocity_at(position) * 0.5 +
                     push * random.between(0.3, 0.35 * std::min(event.force, 12.0) + 0.3),
                 0.012 + 0.035 * chance * chance, random.between(-12, 12)});
            ++made;
        }
    }
}

void Effects::notice(std::span<const Event> events, int tick) {
    std::erase_if(specks_, [&](const Speck& speck) {
        return (tick - 1 - speck.birth) * kSecondsPerTick > speck.life;
    });
    std::erase_if(jolts_, [&](const Jolt& jolt) { return tick - 1 - jolt.birth > kJoltTicks; });
    for (const Event& event : events) {
        const bool is_blast = event.kind == Event::Kind::Blast;
        if (event.kind == Event::Kind::Rewind) {
            *this = {};
        } else if (event.kind == Event::Kind::Break || is_blast) {
            busy_until_ = event.tick + kMaxSpeckLife * kTicksPerSecond;
            const double strength = std::min(kMaxShake, 0.0012 * event.size * event.force);
            if (strength > kFaintestShake || is_blast) {
                jolts_.push_back({event.tick, strength, event.position, is_blast ? event.size : 0});
            }
            if (!is_blast) {
                throw_dust(event);
            }
        }
    }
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

void Effects::draw(SpriteBatch& batch, const Frame& frame, const Look& look) const {
    const double time = frame.time;
    for (const Speck& speck : std::span(specks_).first(look.dust ? specks_.size() : 0)) {
        const double seconds = (time - speck.birth) * kSecondsPerTick;
        if (seconds <= 0 || seconds >= speck.life || speck.object >= std::ssize(frame.objects)) {
            continue;
        }
        const double coasted = (1 - std::exp(-kAirDrag * seconds)) / kAirDrag;
        Vec2 position = speck.position + speck.velocity * coasted -
                        Vec2(0, frame.gravity * (seconds - coasted) / kAirDrag);
        if (frame.has_walls) {
            position.y = std::max(position.y, speck.size / 2);
        }
        const std::array corners{speck.pixel + Vec2(-0.5, -0.4), speck.pixel + Vec2(0.5, -0.2),
                                 speck.pixel + Vec2(-0.1, 0.5)};
        batch.add(
            speck.object, corners,
            Affine::placing(speck.pixel, Vec2(2 * speck.size), speck.spin * coasted, position),
            {.tint = {255, 255, 255, 40}, .opacity = 1 - std::pow(seconds / speck.life, 3)});
    }
    for (const Jolt& jolt : jolts_) {
        if (const double spent = (time - jolt.birth) / kJoltTicks;
            look.flash && jolt.ring_radius > 0 && spent > 0 && spent < 1) {
            draw_ring(batch, jolt.centre, jolt.ring_radius, spent);
        }
    }
}

}  // namespace shatterbox
