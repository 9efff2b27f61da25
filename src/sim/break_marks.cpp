#include "sim/break_marks.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

constexpr std::ptrdiff_t kMostCrushes = 12;
constexpr std::size_t kMostOldEdges = 4000;
constexpr std::size_t kMostDepartures = 96;

std::vector<Dent> old_crushes_of(const Piece& piece) {
    std::vector<Dent> crushes;
    if (piece.lineage && piece.lineage->front) {
        crushes = piece.lineage->front->crushes;
    }
    if (piece.damage) {
        for (const Dent& dent : piece.damage->dents) {
            if (std::ranges::count(crushes, dent.centre, &Dent::centre) == 0) {
                crushes.push_back(dent);
            }
        }
    }
    return crushes;
}

}  // namespace

std::shared_ptr<const CrackFront> front_of(const Stage& stage, const Piece& parent,
                                           const Lineage& cause, const Settings& settings) {
    const double now = stage.tick();
    // What is struck before it has let go is still part of the picture, and cracks with the rest.
    if (const CrackFront* first = parent.lineage ? parent.lineage->front.get() : nullptr;
        first != nullptr && !parent.is_slab && (parent.release || first->start == now)) {
        return parent.lineage->front;
    }
    CrackFront front{.start = now, .end = now, .of_shard = !parent.is_whole() && !parent.is_slab};
    front.crushes = old_crushes_of(parent);
    if (cause.strike) {
        front.strike = centre_of(*cause.strike);
        front.end += parent.loose ? 0 : settings[Setting::CrackTime] * kTicksPerSecond;
        if (!front.of_shard) {
            front.crushes.push_back({.centre = front.strike, .power = 1});
        }
    }
    front.crushes.erase(front.crushes.begin(),
                        front.crushes.end() - std::min(kMostCrushes, std::ssize(front.crushes)));
    const Bounds box{Vec2(parent.shape->box.min), Vec2(parent.shape->box.max)};
    for (const Polyline& crack : cause.cracks) {
        for (const Vec2 point : crack) {
            front.reach = std::max(
                front.reach, glm::distance(glm::clamp(point, box.min, box.max), front.strike));
        }
    }
    if (front.end > front.start) {
        if (parent.damage) {
            front.old_edges = segments_of(parent.damage->paths());
        }
        if (!parent.is_whole()) {
            std::ranges::copy(parent.shape->mesh.boundary, std::back_inserter(front.old_edges));
        }
        if (front.old_edges.size() > kMostOldEdges) {  // All of the cracks then show at once.
            front.old_edges = {};
            front.end = front.start;
        }
    }
    return std::make_shared<const CrackFront>(std::move(front));
}

std::vector<Departure> departures_of(std::span<const Piece> shards) {
    std::vector<Departure> departures;
    for (std::size_t i = 0; i < shards.size(); i += shards.size() / kMostDepartures + 1) {
        const Piece& shard = shards[i];
        if (!shard.is_slab) {
            const Release release = shard.release ? *shard.release : Release();
            const Vec3 velocity =
                shard.loose ? shard.loose->plate.velocity : Vec3(shard.motion.velocity, 0);
            departures.push_back({shard.shape, velocity + release.velocity, release.ticks});
        }
    }
    return departures;
}

}  // namespace shatterbox
