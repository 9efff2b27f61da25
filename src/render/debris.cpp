#include "render/debris.hpp"

#include <algorithm>

#include "fracture/random_axis.hpp"
#include "scene/scene.hpp"

namespace shatterbox {
namespace {

// For each metre across of what broke, in a material whose `dust` is 1.
constexpr double kGrainsPerMetre = 560;
constexpr double kPuffsPerMetre = 48;
constexpr double kShareOfFlatBreak = 0.2;  ///< Of the grains. A break with no depth has no dust.
constexpr double kShareOfCrack = 0.25;

constexpr double kLargestFeltSize = 6;  ///< Metres.
constexpr double kLeastFlashingSize = 1;
constexpr double kHardestFeltForce = 12;
constexpr double kLeastDustyLanding = 1.2;  ///< Its size times its speed.
constexpr int kGrainsInStream = 24;         ///< And one in so many starts a stream.
constexpr double kFastDust = 6;             ///< Metres a second.
constexpr double kPuffsOfGlass = 0.3;       ///< As a share. Glass makes more glitter than dust.
constexpr double kTrailSeconds = 0.32;      ///< For so long does a shard shed dust.

/// Makes the particles of one event.
class Scatterer {
public:
    explicit Scatterer(const Event& event)
        : event_(&event),
          face_(event.broken.face_at(1)),
          cracks_(event.departures.empty() && event.lineage ? segments_of(event.lineage->cracks)
                                                            : std::vector<Segment>()),
          random_(hash_combine(event.tick, event.broken.shape->moments.area)),
          scale_(std::sqrt(std::clamp(event.size / 4, 0.15, 1.5))) {}

    /// A place on a crack, with the speed and the wait of the shard beside it.
    std::optional<Particle> from_a_crack() {
        const Shape& shape = *event_->broken.shape;
        const Departure* shard = event_->departures.empty() ? nullptr : &pick(event_->departures);
        const std::vector<Segment>& cracks =
            shard != nullptr ? shard->shape->mesh.boundary : cracks_;
        const Segment crack =
            cracks.empty() ? Segment{Vec2(shape.box.min), Vec2(shape.box.max)} : pick(cracks);
        const Pixel pixel = pixel_at(glm::mix(crack.from, crack.to, random_.between(0, 1)));
        if (!shape.is_solid_at(pixel)) {
            return std::nullopt;
        }
        const double force = std::min(event_->force, kHardestFeltForce);
        const Vec3 carried = shard != nullptr ? shard->velocity : Vec3(0, 0, 0.3);
        return Particle{
            .birth = event_->tick + (shard != nullptr ? shard->wait : 0) + random_.between(0, 1),
            .position = face_(centre_of(pixel)),
            .velocity =
                carried + random_axis(random_) * (0.03 * force + 0.22 * glm::length(carried)),
            .colour = colour_at(pixel)};
    }

    /// It flies out from that point, toward the viewer or upward as `way` says.
    Particle from_a_point(Vec3 point, Vec3 way, Vec3 spread, double speed) {
        const RunMask& solid = event_->broken.shape->solid;
        const Run& run = pick(solid);
        return {
            .birth = static_cast<double>(event_->tick),
            .position = point,
            .velocity = (way + random_axis(random_) * spread) * speed * random_.between(0.15, 1),
            .colour = colour_at({(run.x0 + run.x1) / 2, run.y})};
    }

    void add_grain(Particle grain) {
        const Debris debris = event_->material->bulk.debris;
        const double coarse = std::pow(random_.between(0, 1), 7);
        grain.size = scale_ * (0.003 + 0.024 * coarse);
        grain.life = random_.between(0.6, 1.5);
        grain.drag = std::lerp(2.2, 0.7, coarse) * random_.between(0.6, 1.4);
        grain.spin = random_.between(-30, 30);
        grain.velocity *= 0.15 + 1.9 * std::pow(random_.between(0, 1), 1.7);
        const bool is_special =
            event_->is_solid && random_.between(0, 1) < (debris == Debris::Splinters ? 0.4 : 0.7);
        if ((debris == Debris::Glitter && is_special) || event_->sprite->is_clear()) {
            grain.kind = Particle::Kind::Glitter;
            grain.size = scale_ * (0.0024 + 0.006 * coarse);
            grain.colour = mixed(grain.colour, {245, 252, 252, 255}, 0.75);
        } else if (debris == Debris::Splinters && is_special) {
            grain.kind = Particle::Kind::Splinter;
            grain.size *= 1.1;
        }
        particles_.push_back(grain);
    }

    /// Fine grains in a row, which stream out behind what they leave.
    void add_stream(const Particle& head, int count) {
        for (int i = 0; i < count; ++i) {
            add_grain(head);
            Particle& grain = particles_.back();
            grain.size = scale_ * random_.between(0.0022, 0.0048);
            grain.velocity = head.velocity * random_.between(0.25, 1.05) +
                             random_axis(random_) * 0.075 * glm::length(head.velocity);
            grain.drag = 1.1;
        }
    }

    /// With `trails`, it may leave its shard some way along that one's flight.
    void add_puff(Particle puff, bool trails) {
        const bool is_glass = event_->material->bulk.debris == Debris::Glitter;
        const double late = trails ? kTrailSeconds * std::pow(random_.between(0, 1), 2.2) : 0;
        puff.kind = Particle::Kind::Dust;
        puff.birth += late * kTicksPerSecond;
        puff.position += puff.velocity * late;
        puff.velocity *= random_.between(0.3, 1.5);
        puff.size = scale_ * random_.between(0.06, 0.24) *
                    std::sqrt(std::max(1.0, 0.7 * event_->material->dust)) * (1 - 1.5 * late);
        puff.life = random_.between(0.7, 1.7) * (is_glass ? 0.5 : 1);
        puff.drag = random_.between(2.5, 6);
        puff.spin = random_.between(-kPi, kPi);
        puff.colour = mixed(puff.colour, {226, 223, 218, 255}, is_glass ? 0.75 : 0.3);
        // A fast puff leaves the rest behind, and would be seen as a blot.
        puff.colour.a = channel_level(
            (is_glass ? 0.2 : 0.3 + 0.2 * event_->material->dust) * random_.between(0.5, 1.2) /
            (1 + glm::dot(puff.velocity, puff.velocity) / (kFastDust * kFastDust)));
        particles_.push_back(puff);
    }

    /// A little that a crack spits out as it opens, before anything lets go.
    void add_spurt(bool is_puff) {
        std::optional<Particle> spurt = from_a_crack();
        const CrackFront* front = event_->lineage ? event_->lineage->front.get() : nullptr;
        if (!spurt || front == nullptr) {
            return;
        }
        const double way = glm::distance(Vec2(spurt->position), event_->position) /
                           (front->reach * glm::length(face_.x_axis));
        spurt->birth =
            std::lerp(front->start, front->end, std::min(1.0, 1.3 * way)) + random_.between(0, 3);
        spurt->velocity = (random_axis(random_) + Vec3(0, 0, 1)) * random_.between(0.2, 1.1);
        if (is_puff) {
            add_puff(*spurt, false);
            particles_.back().size *= 0.45;
            particles_.back().life *= 0.7;
        } else {
            add_grain(*spurt);
        }
    }

    void add(const Particle& particle) { particles_.push_back(particle); }
    std::vector<Particle> take() { return std::move(particles_); }

private:
    template <class Item>
    const Item& pick(const std::vector<Item>& items) {
        return items[random_.below(static_cast<int>(items.size()))];
    }

    static Rgba mixed(Rgba from, Rgba to, double share) {
        const auto channel = [&](std::uint8_t Rgba::* member) {
            return channel_level(std::lerp(from.*member, to.*member, share) / 255);
        };
        return {channel(&Rgba::r), channel(&Rgba::g), channel(&Rgba::b), 255};
    }

    /// Some of it is from the surface, and some from the inside.
    Rgba colour_at(Pixel pixel) {
        const Rgba inside = event_->material->bulk.side;
        return mixed(event_->sprite->image().row(pixel.y)[pixel.x], inside,
                     event_->is_solid && event_->material->bulk.clarity == 0
                         ? inside.a / 255.0 * random_.between(0, 0.9)
                         : 0);
    }

    const Event* event_;
    Sheet face_;
    std::vector<Segment> cracks_;
    Random random_;
    double scale_;  ///< A small thing breaks into finer grains.
    std::vector<Particle> particles_;
};

}  // namespace

std::vector<Particle> debris_of_break(const Event& event) {
    constexpr double kShareAtStrike = 0.06;
    constexpr double kShareAsCracksRun = 0.2;
    const double size = std::min(event.size + 0.05, kLargestFeltSize);
    const double force = std::min(event.force, kHardestFeltForce);
    const bool is_crack = event.kind == Event::Kind::Crack;
    const double amount = size * std::min(1.0, size) * std::pow(event.material->dust, 0.7) *
                          (is_crack ? kShareOfCrack : 1);
    const bool is_dusty = event.is_solid || is_crack;
    const double haziness = event.material->bulk.debris == Debris::Glitter ? kPuffsOfGlass : 1;
    const auto grains =
        static_cast<int>(std::ceil(kGrainsPerMetre * amount * (is_dusty ? 1 : kShareOfFlatBreak)));
    const auto puffs = static_cast<int>(is_dusty ? kPuffsPerMetre * amount * haziness : 0);
    Scatterer spray(event);
    for (int made = 0, tries = 0; made < grains + puffs && tries < 4 * (grains + puffs); ++tries) {
        if (const std::optional<Particle> particle = spray.from_a_crack()) {
            if (made < grains && event.is_solid && tries % kGrainsInStream == 0) {
                spray.add_stream(*particle, kGrainsInStream);
                made += kGrainsInStream;
            } else if (made++ < grains) {
                spray.add_grain(*particle);
            } else {
                spray.add_puff(*particle, !is_crack);
            }
        }
    }
    if (event.is_solid && event.broken.in_plane()) {
        const Vec3 point(event.position, 0);
        for (int i = 0; i < kShareAtStrike * grains; ++i) {
            spray.add_grain(spray.from_a_point(point, {0, 0, 0.8}, {1, 1, 0.7}, 0.4 * force));
        }
        for (int i = 0; i < kShareAsCracksRun * (grains + puffs); ++i) {
            spray.add_spurt(i % (grains / std::max(1, puffs) + 1) == 0 && puffs > 0);
        }
        if (size >= kLeastFlashingSize) {
            spray.add({Particle::Kind::Flash,
                       static_cast<double>(event.tick),
                       0.1,
                       point,
                       {},
                       0.02 * std::min(size, 3.0) * force,
                       0,
                       {255, 250, 235, 150}});
        }
    }
    return spray.take();
}

std::vector<Particle> debris_of_landing(const Event& event) {
    const double weight = std::min(event.size, 2.0) * std::min(event.force, kHardestFeltForce);
    if (!event.broken.shape || !event.sprite || weight < kLeastDustyLanding) {
        return {};
    }
    Vec3 point(event.position, 0);
    if (const Boxed<Loose>& loose = event.broken.loose) {
        point = loose->plate.position;
        for (const Vec2 corner : loose->plate.corners) {
            const Vec3 each = loose->plate.position + loose->plate.turn * Vec3(corner, 0);
            point = each.y < point.y ? each : point;
        }
    }
    const double amount = weight * std::pow(event.material->dust, 0.7);
    const double speed = 0.45 * std::min(event.force, kHardestFeltForce);
    Scatterer spray(event);
    for (int i = 0; i < 2.5 * amount; ++i) {
        spray.add_grain(spray.from_a_point(point, {0, 0.6, 0}, {1, 0.5, 1}, speed));
    }
    for (int i = 0; i < 0.8 * amount; ++i) {
        spray.add_puff(spray.from_a_point(point, {0, 0.25, 0}, {1, 0.2, 1}, speed), false);
    }
    return spray.take();
}

}  // namespace shatterbox
