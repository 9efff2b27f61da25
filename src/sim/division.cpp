#include "sim/division.hpp"

#include <algorithm>
#include <utility>

#include "fracture/crack_lines.hpp"
#include "sim/break_marks.hpp"
#include "sim/explosives.hpp"
#include "sim/fixing.hpp"
#include "sim/sounds.hpp"

namespace shatterbox {
namespace {

/// Of a shard's width. Any thicker, and grit would look like pins.
constexpr double kMostThickness = 0.65;
constexpr int kLeastKeptShards = 3000;
constexpr double kWorkPerCrackKept = 20'000;

Kick kick_of(const Piece& shard, const Piece& parent, Vec2 scale) {
    const Release release = shard.release ? *shard.release : Release();
    // A parent that was still waiting has passed its own release on, and its kick counts that.
    const Vec3 passed_on = parent.release && shard.release ? parent.release->velocity : Vec3(0);
    const Vec2 gained = shard.motion.velocity + Vec2(release.velocity - passed_on) -
                        parent.motion.velocity_at(shard.motion.position);
    return {
        parent.kick.velocity + Affine::placing({}, scale, parent.motion.angle, {}).unapply(gained),
        parent.kick.spin + (scale.x * scale.y < 0 ? -release.spin.z : release.spin.z)};
}

/// For each shard, whether it stays pinned.
std::vector<bool> still_pinned(Stage& stage, const Piece& parent, const Breakage& breakage,
                               bool is_struck) {
    const Object& object = stage.object_of(parent);
    const std::span<const Shape> shapes = breakage.division.shards;
    std::vector<bool> pinned(shapes.size());
    if (!parent.pinned) {
        return pinned;
    }
    if (!object.definition().anchored) {
        const Fixing fixing = breakage.slabs > 0 ? fixing_of(stage, parent) : Fixing();
        for (int i = 0; i < breakage.slabs; ++i) {
            pinned[i] = fixing.holds(shapes[i], shapes.first(breakage.slabs));
        }
        return pinned;
    }
    // Each shard is looked for along the frame. One that is struck lets go of it, as does what is
    // knocked out of a slab; a slice leaves each side what hold it has.
    stage.meter(kBreaking).spend_each(shapes.size() * object.whole()->solid.size(), 1);
    for (int i = 0; i < std::ssize(shapes); ++i) {
        const bool may_hold =
            breakage.slabs > 0 ? i < breakage.slabs : parent.depth == 0 || !is_struck;
        pinned[i] = may_hold && object.frame_holds(shapes[i]);
    }
    return pinned;
}

/// Metres across of what the break has knocked out.
double size_of_break(const Stage& stage, const Piece& parent, std::span<const Piece> shards) {
    constexpr double kLeastShare = 0.01;  // Of the area, for a crack that knocks out nothing.
    const auto area = static_cast<double>(parent.shape->moments.area);
    double share = 1;
    for (const Piece& shard : shards) {
        share -= shard.is_slab ? static_cast<double>(shard.shape->moments.area) / area : 0;
    }
    return stage.size_of(parent) * std::sqrt(std::max(kLeastShare, share));
}

}  // namespace

Breakage break_shape(const Object& object, const Shape& shape, Strike result,
                     const Settings& settings, bool keeps_all, WorkMeter meter, Threads threads) {
    for (const Polyline& crack : result.cracks) {
        meter.spend_each(crack.size(), 0, sizeof(Vec2));  // The shards' lineage keeps them.
    }
    const int most = keeps_all ? static_cast<int>(spec_of(Setting::Shards).max)
                               : std::max({kLeastKeptShards, settings.whole(Setting::MaxPieces),
                                           settings.whole(Setting::Shards)});
    keep_largest(result.partition, most, result.slabs);
    ShapeDetail detail = object.shape_detail(settings);
    detail.slabs = result.slabs;
    detail.threads = threads;
    return {divide_shape(shape, result.partition, detail, meter), std::move(result.cracks),
            result.slabs, std::move(result.damage)};
}

std::vector<Piece> divide(Stage& stage, const Piece& parent, Breakage breakage, Lineage cause,
                          const Settings& settings,
                          const std::function<Vec2(const Placed&)>& push) {
    const Object& object = stage.object_of(parent);
    Division& division = breakage.division;
    cause.cracks = std::move(breakage.cracks);
    cause.front = front_of(stage, parent, cause, settings);
    const auto lineage = std::make_shared<const Lineage>(std::move(cause));
    const auto pushed = [&](Shape shape, bool is_slab) {
        Placed part = parent.part(std::move(shape));
        part.is_slab = is_slab;
        part.motion.velocity += push(part);
        part.thickness = std::min(parent.loose ? parent.thickness : settings[Setting::Thickness],
                                  kMostThickness * object.width_of(*part.shape));
        if (part.loose) {
            part.loose->plate.thickness = part.thickness;
        }
        return part;
    };
    if (division.dust) {
        stage.add_dust({pushed(std::move(*division.dust), false)});
    }
    const std::vector<bool> pinned =
        still_pinned(stage, parent, breakage, lineage->strike.has_value());
    const Damage& damage = breakage.damage;
    // What has been broken off is past the worst, or rubble would go on crumbling for a long time.
    const Damage healed{damage.cracks, {}, damage.dents};
    std::vector<Piece> shards;
    shards.reserve(division.shards.size());
    for (int i = 0; i < std::ssize(division.shards); ++i) {
        Piece& shard =
            shards.emplace_back(Piece{pushed(std::move(division.shards[i]), i < breakage.slabs)});
        // A slab with most of the piece is still that piece, to a hand that holds it and to a goal.
        const bool is_heir =
            shard.is_slab && 2 * shard.shape->moments.area > parent.shape->moments.area;
        shard.id = is_heir ? parent.id : 0;
        shard.birth_tick = is_heir ? parent.birth_tick : 0;
        shard.depth = parent.depth + (is_heir ? 0 : 1);
        shard.pinned = pinned[i];
        shard.crumble = {parent.crumble.crumbling};
        shard.lineage = lineage;
        if (shard.is_slab || (breakage.slabs == 0 && !damage.cracks.empty())) {
            stage.meter(kBreaking).spend_each(damage.cracks.size(), kWorkPerCrackKept);
            shard.damage = (is_heir || shard.pinned ? damage : healed).within(shard.shape->solid);
        }
    }
    return shards;
}

void replace_by_shards(Stage& stage, std::size_t index, std::vector<Piece> shards) {
    const Piece& piece = stage.pieces()[index];
    for (Piece& shard : shards) {
        shard.kick = kick_of(shard, piece, stage.object_of(piece).definition().scale());
        if (!shard.release) {
            sound_release(stage, shard, {});
        }
    }
    stage.replace(index, std::move(shards));
}

void replace_broken(Stage& stage, std::size_t index, std::vector<Piece> shards, Vec2 point,
                    double force) {
    const Piece& piece = stage.pieces()[index];
    Event event{Event::Kind::Break,
                0,
                point,
                &stage.object_of(piece).material(),
                size_of_break(stage, piece, shards),
                force,
                !shards.empty() && shards.front().thickness > 0,
                static_cast<const Placed&>(piece),
                stage.object_of(piece).picture()};
    event.was_whole = piece.is_whole();
    if (!shards.empty()) {
        event.lineage = shards.front().lineage;
        event.departures = departures_of(shards);
    }
    sound_break(stage, piece, shards, point, event.size, force);
    stage.announce(std::move(event));
    light_fuse(stage, piece.object, kFuseOfBreak);
    replace_by_shards(stage, index, std::move(shards));
}

void announce_cracks(Stage& stage, const Piece& piece, std::vector<Polyline> lines, double force) {
    constexpr double kSizePerLength = 0.4;
    const Object& object = stage.object_of(piece);
    double length = 0;
    for (const Polyline& line : lines) {
        length += length_of(line) * object.definition().metres_per_pixel();
    }
    const Vec2 start = lines.empty() ? piece.shape->moments.centroid : lines.front().front();
    stage.announce({Event::Kind::Crack, 0, piece.placement(start), &object.material(),
                    std::min(stage.size_of(piece), kSizePerLength * std::sqrt(length)), force,
                    false, static_cast<const Placed&>(piece), object.picture(),
                    std::make_shared<const Lineage>(Lineage{.cracks = std::move(lines)})});
}

void leave_cracked(Stage& stage, std::size_t index, Strike result, double force) {
    const Piece& piece = stage.pieces()[index];
    stage.meter(kBreaking).spend_each(result.damage.cracks.size(), kWorkPerCrackKept,
                                      sizeof(Crack));
    sound_cracks(stage, piece, result.cracks, force, result.damage.end());
    announce_cracks(stage, piece, std::move(result.cracks), force);
    stage.set_damage(index, result.damage.within(piece.shape->solid));
}

}  // namespace shatterbox
