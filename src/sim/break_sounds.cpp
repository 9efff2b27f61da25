// The sounds of a break, from the strike to the spray of its shards.

#include <algorithm>
#include <bit>
#include <cmath>

#include "fracture/crack_lines.hpp"
#include "sim/sounds.hpp"

namespace shatterbox {
namespace {

/// Metres of crack for each click that is heard, and the bounds on their number.
constexpr double kCrackPerClick = 0.12;
constexpr Range kClicksOfCracks{3, 140};
/// Ticks. Even cracks that are seen at once are heard to run.
constexpr double kShortestRun = 1.2;
/// Of a strike's force: how hard it sounds if the shards hold together for a while.
constexpr double kShareBeforeRelease = 0.2;
constexpr double kOverloadBeforeRelease = 0.35;  ///< It sets how hard they creak meanwhile.
/// Of its force, for a shard that breaks again. That is part of a tail, and must not rival its hit.
constexpr double kShareOfShard = 0.45;

/// Seconds: the mean waits for most clashes, and for the share of them that come late.
constexpr double kUsualClashWait = 0.07;
constexpr double kLateClashWait = 0.22;
constexpr double kLateShare = 0.35;
constexpr double kClashFading = 0.45;  ///< Seconds in which clashes fall to a third.
constexpr Range kClashSpeed{2.5, 7};

/// The rectangle with the shape's area and polar moment, in pixels.
Vec2 sides_of(const Moments& moments) {
    const double area = std::max(1.0, static_cast<double>(moments.area));
    const double squares = std::max(2 * area, 12 * moments.inertia / area);
    const double length = (std::sqrt(squares + 2 * area) + std::sqrt(squares - 2 * area)) / 2;
    return {length, area / length};
}

/// Adds a click for each stretch of the lines. tick_at(point, share of the way along) says when.
template <class TickAt>
void click_along(Stage& stage, const Piece& piece, std::span<const Polyline> lines, double force,
                 const TickAt& tick_at) {
    if (lines.empty()) {
        return;
    }
    double metres = 0;
    for (const Polyline& line : lines) {
        metres += length_of(line) * stage.object_of(piece).definition().metres_per_pixel();
    }
    Excitation crack = excitation_of(stage, piece, Excitation::Kind::Crack, force);
    Random random = stage.sounds().chance_for(crack.source).fork();
    const Bounds box{Vec2(piece.shape->box.min), Vec2(piece.shape->box.max)};
    const double count =
        std::clamp(metres / kCrackPerClick, kClicksOfCracks.min, kClicksOfCracks.max);
    for (int i = 0; i < count; ++i) {
        const Polyline& line = lines[random.below(static_cast<int>(lines.size()))];
        if (line.size() < 2) {
            continue;
        }
        const double along = random.between(0, 1);
        const Vec2 point = glm::clamp(point_along(line, along), box.min, box.max);
        crack.position = piece.placement(point);
        crack.tick = tick_at(point, along);
        crack.speed = force * std::pow(random.between(0.25, 1), 3);
        stage.sounds().add(crack);
    }
}

}  // namespace

Excitation excitation_of(const Stage& stage, const Piece& piece, Excitation::Kind kind,
                         double speed) {
    const Object& object = stage.object_of(piece);
    // A new shard has no id yet, so its pixels name it.
    const std::uint64_t source = hash_combine(
        piece.object,
        std::bit_cast<std::uint64_t>(glm::dot(piece.shape->moments.centroid, {1, kPi})));
    Random random = stage.sounds().chance_for(source);
    return {kind,
            stage.sounds().moment(random),
            piece.placement(piece.shape->moments.centroid),
            &object.material(),
            sides_of(piece.shape->moments) * object.definition().metres_per_pixel(),
            speed,
            source,
            kTicksHeard};
}

void sound_strike(Stage& stage, const Piece& piece, Vec2 point, double force) {
    Excitation knock = excitation_of(stage, piece, Excitation::Kind::Knock, force);
    knock.position = point;
    stage.sounds().add(knock);
}

void sound_cracks(Stage& stage, const Piece& piece, std::span<const Polyline> lines, double force,
                  double until) {
    const double start = excitation_of(stage, piece, Excitation::Kind::Crack, force).tick;
    const double run = std::max(kShortestRun, until - start);
    click_along(stage, piece, lines, force,
                [&](Vec2 /*point*/, double along) { return start + run * along; });
}

void sound_break(Stage& stage, const Piece& piece, std::span<const Piece> shards, Vec2 point,
                 double size, double force) {
    Excitation hit = excitation_of(stage, piece, Excitation::Kind::Break, force);
    hit.position = point;
    hit.sides = Vec2(size);
    force *= piece.depth > 0 ? kShareOfShard : 1;
    hit.speed = force;
    if (stage.object_of(piece).floats() || shards.empty()) {
        stage.sounds().add(hit);
        return;
    }
    const auto heard = std::ranges::find_if(
        shards, [](const Piece& shard) { return shard.release && shard.release->is_heard; });
    if (heard != shards.end()) {
        hit.speed *= kShareBeforeRelease;
        force *= 2 * kShareBeforeRelease;
        sound_strain(stage, piece, kOverloadBeforeRelease,
                     heard->release->ticks - heard->release->waited);
    }
    stage.sounds().add(hit);
    const Lineage& lineage = *shards.front().lineage;
    const CrackFront& front = *lineage.front;
    const double run = std::max(kShortestRun, front.end - stage.tick());
    click_along(stage, piece, lineage.cracks, force, [&](Vec2 at, double along) {
        return hit.tick + run * (lineage.strike ? -front.lead(at, front.start) : along);
    });
}

void sound_release(Stage& stage, const Piece& shard, const Release& release) {
    const Object& object = stage.object_of(shard);
    if (!shard.lineage || !shard.lineage->front || object.floats()) {
        return;
    }
    if (release.is_heard) {
        constexpr double kSizePerReach = 1.2;
        Excitation hit = excitation_of(stage, shard, Excitation::Kind::Break, kReleaseForce);
        hit.tick = stage.tick();
        hit.position = shard.placement(release.strike);
        hit.sides = Vec2(kSizePerReach * shard.lineage->front->reach *
                         object.definition().metres_per_pixel());
        stage.sounds().add(hit);
    }
    if (shard.is_slab || shard.pinned) {
        return;
    }
    const Vec2 velocity = shard.motion.velocity + Vec2(release.velocity);
    const double speed = std::clamp(glm::length(Vec3(velocity, release.velocity.z)),
                                    kClashSpeed.min, kClashSpeed.max);
    const Excitation first =
        excitation_of(stage, shard, Excitation::Kind::Clash,
                      speed * (shard.lineage->front->of_shard ? kShareOfShard : 1));
    Random random = stage.sounds().chance_for(first.source).fork();
    // A larger shard has more neighbours to get clear of.
    const double clashes = std::min(6.0, 6 * first.size());
    for (int i = 0; i < clashes; ++i) {
        const double mean = random.between(0, 1) < kLateShare ? kLateClashWait : kUsualClashWait;
        const double wait = -mean * std::log(random.between(0.02, 1));
        Excitation clash = first;
        clash.tick = stage.tick() + random.between(0, 1) + wait * kTicksPerSecond;
        clash.position += velocity * wait;
        // Most only graze, and the few that meet squarely ring out above the rest.
        clash.speed *=
            std::exp(-wait / kClashFading) * (0.12 + 1.4 * std::pow(random.between(0, 1), 9));
        stage.sounds().add(clash);
    }
}

void sound_blast(Stage& stage, const BlastAction& blast) {
    Random random = stage.sounds().chance_for(std::bit_cast<std::uint64_t>(blast.centre.x));
    stage.sounds().add({.kind = Excitation::Kind::Blast,
                        .tick = stage.sounds().moment(random),
                        .position = blast.centre,
                        .sides = Vec2(blast.radius),
                        .speed = blast.force});
}

void sound_strain(Stage& stage, const Piece& piece, double overload, double duration) {
    Excitation creak =
        excitation_of(stage, piece, Excitation::Kind::Creak, std::min(2.0, overload));
    creak.duration = std::max(kTicksHeard, duration);
    stage.sounds().add(creak);
}

}  // namespace shatterbox
