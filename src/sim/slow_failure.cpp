#include "sim/slow_failure.hpp"

#include <algorithm>
#include <utility>

#include "fracture/crack_lines.hpp"
#include "sim/division.hpp"
#include "sim/failure.hpp"
#include "sim/sounds.hpp"

namespace shatterbox {
namespace {

/// A load must last for so many looks, or it is only the jolt of a blow. Crushing takes longer
/// unless it is sudden, and grit falls meanwhile.
constexpr int kLooksToCrack = 2;
constexpr int kLooksToCrush = 6;
constexpr double kSuddenOverload = 2.5;

/// Of the way through, and at least and at most so many cells: how far a slow crack runs at a time.
constexpr double kShareRunAtATime = 0.35;
constexpr Range kCellsRunAtATime{1.3, 5};
constexpr Range kTicksOfARun{6, 22};
/// If so many cracks have not parted a piece, the place is crushed, so that every failure ends.
constexpr int kMostCracksUnparted = 24;

constexpr double kCrushedCells = 1.6;  ///< The radius of what is crushed at a time.
constexpr double kSpringSpeed = 0.9;   ///< Metres a second, at the far end of a slab.
/// A slab that has just come free stands on its broken edge, which must not crumble at once.
constexpr int kTicksToFindItsFeet = 20;
constexpr double kGritForce = 1.5;

void crack_further(Stage& stage, std::size_t index, const StressField& field) {
    const Piece& piece = stage.pieces()[index];
    Random random = chance_for(stage, piece);
    Strike result{.cracks = {}, .partition = {}, .damage = damage_of(piece)};
    const CrackCourse course =
        course_from(field, field.peak(&CellStress::tension), piece.shape->solid, result.damage,
                    bend_of(stage, piece), random);
    const double overload = field.greatest(&CellStress::tension);
    const double side = field.grid->side();
    const double left = length_of(course.path) - course.cracked;
    const double run = std::clamp(kShareRunAtATime * length_of(course.path),
                                  kCellsRunAtATime.min * side, kCellsRunAtATime.max * side) *
                       overload;
    const bool comes_through = left < run + side;
    const double now = stage.tick() + 1;
    result.cracks = {
        run_crack(result.damage, course, comes_through ? left : run,
                  {now, now + std::max(kTicksOfARun.min, kTicksOfARun.max / overload)})};
    std::erase(result.cracks, Polyline());
    Strain& strain = stage.strain_of(index);
    ++strain.cracks;
    if (comes_through || is_parted_by(result.damage, piece)) {
        strain.hinge = hinge_of(stage, piece, course, random);
    }
    leave_cracked(stage, index, std::move(result), kGritForce);
}

/// A slab that has been straining to fall into the wedge springs that way as it comes free.
void swing_into(Stage& stage, std::size_t index, Vec2 apex, Vec2 mouth) {
    const Piece& slab = stage.pieces()[index];
    const Vec2 lever = slab.motion.position - apex;
    const double spin = -std::copysign(kSpringSpeed / std::max(1.0, length_of(stage, slab)),
                                       cross(mouth - apex, lever));
    const Vec2 gain = perpendicular(lever) * spin;
    if (gain.y * stage.settings()[Setting::Gravity] < 0) {
        stage.strain_of(index).has_come_free = true;
        stage.set_velocity(index, slab.motion.velocity + gain, slab.motion.spin + spin);
    }
}

}  // namespace

std::optional<Zone> fail_further(Stage& stage, std::size_t index) {
    const Piece& piece = stage.pieces()[index];
    Strain& strain = stage.strain_of(index);
    const std::shared_ptr<const StressField> field = strain.field;
    const double worst = field ? field->worst() : 0;
    strain.overloads = worst >= 1 ? strain.overloads + 1 : 0;
    if (strain.overloads >= (piece.is_settling ? kLooksToCrack : 1)) {
        sound_strain(stage, piece, worst, kTicksOfARun.max);
    }
    if (strain.overloads < kLooksToCrack || stage.tick() < strain.spared_until) {
        return std::nullopt;
    }
    const bool is_torn = field->greatest(&CellStress::tension) >= worst;
    if (is_torn && strain.cracks < kMostCracksUnparted) {
        crack_further(stage, index, *field);
        return std::nullopt;
    }
    const Vec2 centre =
        field->grid->cells()[field->peak(is_torn ? &CellStress::tension : &CellStress::crushing)]
            .centroid;
    const double radius = kCrushedCells * field->grid->side();
    if (strain.overloads < kLooksToCrush && worst < kSuddenOverload) {
        announce_cracks(stage, piece, {{centre - radius / 2, centre + radius / 2}}, kGritForce);
        return std::nullopt;
    }
    Random random = chance_for(stage, piece);
    return crushed_zone(stage, piece, centre, radius, random);
}

void fail_at(Stage& stage, std::size_t index, const Zone& zone) {
    const Piece& piece = stage.pieces()[index];
    const Vec2 apex = piece.placement(zone.outline.front());
    const Vec2 mouth = piece.placement(zone.centre);
    const std::size_t slabs = give_way(stage, index, damage_of(piece), {&zone, 1}, kFailureForce);
    for (std::size_t i = 0; i < slabs && slabs > 1; ++i) {
        if (!zone.is_crater && !stage.pieces()[index + i].is_fixed()) {
            swing_into(stage, index + i, apex, mouth);
        }
        stage.strain_of(index + i).spared_until = stage.tick() + kTicksToFindItsFeet;
    }
}

}  // namespace shatterbox
