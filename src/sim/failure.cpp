#include "sim/failure.hpp"

#include <algorithm>
#include <utility>

#include "fracture/breach.hpp"
#include "fracture/crack_lines.hpp"
#include "fracture/crack_mask.hpp"
#include "sim/division.hpp"
#include "sim/launch.hpp"
#include "sim/shatter.hpp"

namespace shatterbox {
namespace {

/// With `stress`, this share of what breaks by itself leaves the plane. With less, the shards would
/// lock and stand. With more, a collapse would leave little to land on anything.
constexpr double kIncidentalTumble = 0.45;

/// Of the way from a crack's mouth to the far side: where the wedge begins. It is short of the
/// middle, so that what stood there is left off balance.
constexpr double kHingeApex = 0.33;
constexpr double kHingeSlope = 0.28;
constexpr double kWidestHinge = 0.4;  ///< Metres, to each side.

constexpr double kBruiseOfCrack = 1.3;  ///< Of its length.

/// With more, a crack would run on even where its load no longer opens it.
constexpr double kDepthOfCracksBruise = 0.5;

constexpr double kRubbleBurstShare = 0.15;  ///< Of the force.
constexpr double kRubblePerMetre = 9;       ///< Shards of a zone, by its size.
constexpr Range kRubble{4, 22};

Zone wedge_in(const Stage& stage, const Piece& piece, Vec2 apex, Vec2 mouth, Random& random) {
    const double widest = kWidestHinge / stage.object_of(piece).definition().metres_per_pixel();
    return wedge_between(apex, mouth,
                         std::max(1.0, std::min(kHingeSlope * glm::distance(apex, mouth), widest)),
                         random);
}

}  // namespace

Settings incidental_settings(const Stage& stage, const Piece& piece, Vec2 hammer) {
    Settings settings = whole_blow(without_push(without_stages(stage.settings())));
    if (piece.depth > 0) {  // A shard does not make a whole object's number of shards again.
        settings.set(Setting::Shards, kAutomatic);
    }
    if (settings[Setting::Stress] != 0) {
        settings = stage.object_of(piece).resolve(settings);
        const double asked = settings[Setting::Tumble];
        const Range allowed{piece.depth == 0 || piece.is_slab ? kIncidentalTumble : 0,
                            piece.is_whole() ? 1 : kIncidentalTumble};
        settings.set(Setting::Tumble, std::clamp(asked, allowed.min, allowed.max));
    }
    return pushed_by(hammer, settings);
}

Polyline run_crack(Damage& damage, const CrackCourse& course, double length, Range ticks) {
    const double end = std::min(course.cracked + length, length_of(course.path));
    // It starts in the past, so that the part that was there already is seen to be.
    const double head_start =
        (ticks.max - ticks.min) * course.cracked / std::max(1.0, end - course.cracked);
    const Crack crack{stretch_of(course.path, 0, end), true, ticks.min - head_start, ticks.max};
    if (crack.path.empty()) {
        return {};
    }
    (course.continues ? damage.cracks[*course.continues] : damage.cracks.emplace_back()) = crack;
    damage.bruises.push_back({crack.path.back(), kBruiseOfCrack * end, kDepthOfCracksBruise});
    return stretch_of(course.path, course.cracked, end);
}

bool is_parted_by(const Damage& damage, const Piece& piece) {
    constexpr double kLeastPart = 0.005;  // Of its area.
    const Shape& shape = *piece.shape;
    const auto parts_of = [&](RunMask mask) {
        return std::ranges::count_if(flood_fill(std::move(mask)).areas, [&](std::int64_t area) {
            return static_cast<double>(area) > kLeastPart * static_cast<double>(shape.moments.area);
        });
    };
    return parts_of(cut(shape.solid, crack_mask(damage.through_paths(), shape.box)).rest) >
           parts_of(shape.solid);
}

Zone hinge_of(const Stage& stage, const Piece& piece, const CrackCourse& course, Random& random) {
    const double across = glm::distance(course.path.front(), course.far_end);
    const Polyline before = stretch_of(course.path, 0, kHingeApex * across);
    return wedge_in(stage, piece, before.empty() ? course.path.front() : before.back(),
                    course.far_end, random);
}

Zone crushed_zone(const Stage& stage, const Piece& piece, Vec2 centre, double radius,
                  Random& random) {
    for (const Tip& tip : tips_of(damage_of(piece), piece.shape->solid)) {
        if (glm::distance(tip.path.back(), centre) < radius &&
            !piece.shape->is_solid_at(pixel_at(tip.path.front()))) {
            const Vec2 way = unit_or_zero(tip.path.back() - tip.path.front());
            return wedge_in(stage, piece, tip.path.back() + way * radius, tip.path.front(), random);
        }
    }
    return crater_at(centre, radius, random);
}

std::size_t give_way(Stage& stage, std::size_t index, Damage damage, std::span<const Zone> zones,
                     double force, Vec2 hammer) {
    const Piece& piece = stage.pieces()[index];
    const Object& object = stage.object_of(piece);
    Settings settings = incidental_settings(stage, piece, hammer);
    const double size = 2 * std::ranges::max(zones, {}, &Zone::radius).radius *
                        object.definition().metres_per_pixel();
    settings.set(Setting::Shards,
                 std::round(std::clamp(kRubblePerMetre * size, kRubble.min, kRubble.max)));
    settings.set(Setting::Burst, std::min(settings[Setting::Burst], kRubbleBurstShare * force));
    StrikeSettings how = object.strike_settings(*piece.shape, settings);
    how.meter = stage.meter(kBreaking);
    const Pixel pixel = nearest_pixel(piece.shape->solid, zones.front().centre);
    Strike plan = break_out(piece.shape->solid, std::move(damage), zones, how);
    const std::size_t slabs = plan.slabs;
    break_as_planned(stage, {index, pixel}, std::move(plan), settings, force);
    return slabs;
}

Random chance_for(const Stage& stage, const Piece& piece) {
    return Random(hash_combine(static_cast<std::uint64_t>(stage.settings()[Setting::Seed]),
                               hash_combine(piece.id, stage.tick())));
}

double bend_of(const Stage& stage, const Piece& piece) {
    return stage.settings().over(stage.object_of(piece).material().settings)[Setting::Bend] *
           kRadiansPerDegree;
}

}  // namespace shatterbox
