// Energy is counted here in metres of crack. One metre takes the energy that a square metre of the
// material has at the speed of its toughness.

#include "sim/blow.hpp"

#include <algorithm>
#include <utility>

#include "fracture/crack_lines.hpp"
#include "sim/burden.hpp"
#include "sim/division.hpp"
#include "sim/failure.hpp"

namespace shatterbox {
namespace {

constexpr double kShortestCrack = 0.07;  ///< Metres.
/// What a square metre holds as it is stretched to breaking.
constexpr double kStoredAtBreaking = 0.6;
/// Shattering takes the square of a piece's length over this, which is its area over 1.3 m if it is
/// square; or its size, if that is more. A slab takes more, so that a collapse leaves slabs.
constexpr double kShatteringLength = 2.6;
constexpr double kSlabsExtra = 2.5;
constexpr double kSureToShatter = 2.5;  ///< Times what it takes, whatever the piece's shape.
/// A hammer that goes right through leaves at most this much for each square metre that it sweeps.
constexpr double kLeftByHammer = 6;

constexpr double kSwungShare = 0.25;  ///< Of a pinned piece's mass: what a blow must set moving.

/// Of the toughness: the speed at which what is touched is crushed.
constexpr double kCrushingSpeed = 0.6;
constexpr double kCrushingSpeedOfFall = 0.8;
/// The radius of a crater, for the root of the energy. A fall strains all of the piece, and so
/// spends less where it lands.
constexpr double kCraterOfHammer = 0.65;
constexpr double kCraterOfFall = 0.3;
constexpr double kLeastCrater = 0.1;  ///< Metres.
constexpr double kCraterCost = 2.1;   ///< For each square metre of its radius.

constexpr double kCellsOfContact = 3;  ///< The radius of what a slow blow crushes.
constexpr double kCornerShare = 0.3;   ///< Of a piece's size.

constexpr int kMostCracks = 5;
/// Of a crack's length: how far to each side it relieves the stress.
constexpr double kRelievedByCrack = 1.7;
constexpr double kTicksOfABlowsCrack = 3;

double energy_of(const Stage& stage, const Piece& piece, const Blow& blow) {
    return blow.energy / stage.object_of(piece).crack_energy(stage.settings());
}

/// Metres that the hammer would go through the piece.
double depth_along(const Piece& piece, const Blow& blow, double length) {
    constexpr int kSamples = 64;
    int solid = 1;
    for (int i = 1; i < kSamples; ++i) {
        const Vec2 point = blow.point + blow.way * (length * i / kSamples);
        solid += piece.shape->is_solid_at(pixel_at(piece.placement.unapply(point))) ? 1 : 0;
    }
    return length * solid / kSamples;
}

/// As a share of what breaks each cell, at the height of the blow.
StressField stress_of(Stage& stage, std::size_t index, const Blow& blow, double energy,
                      Analyst& analyst) {
    const Piece& piece = stage.pieces()[index];
    const std::shared_ptr<const Model> model = analyst.model_of(index);
    Loading loading{.bearings = backing_of(stage, piece, model->fixing, blow.way, blow.hammer)};
    const auto add = [&](Vec2 point) {
        loading.loads.push_back({piece.placement.unapply(point), in_image(piece, blow.way)});
    };
    add(blow.point);
    std::ranges::for_each(blow.other_points, add);
    StressField field = analyst.solve(*model, loading);
    const double pixel = stage.object_of(piece).definition().metres_per_pixel();
    if (piece.pinned) {  // Its own inertia shields its foot from a hammer that is much lighter.
        const double hammer = 2 * blow.energy / (blow.speed * blow.speed);
        energy *= hammer / (hammer + kSwungShare * stage.object_of(piece).mass_of(*piece.shape));
    }
    const double factor =
        field.energy > 0 ? std::sqrt(energy / kStoredAtBreaking / field.energy) / pixel : 0;
    for (std::size_t i = 0; i < field.cells.size(); ++i) {
        field.cells[i].scale(factor / model->soundness[i]);
    }
    return field;
}

void relieve(StressField& field, const Polyline& path, double radius) {
    for (int i = 0; i < field.grid->count(); ++i) {
        const Vec2 centre = field.grid->cells()[i].centroid;
        if (std::ranges::any_of(path, [&](Vec2 point) {
                return length_squared(point - centre) < radius * radius;
            })) {
            field.cells[i].scale(0);
        }
    }
}

/// A neck that gives way first, as a goblet's stem does, spares the rest.
bool snaps_at_a_neck(const Piece& piece, const StressField& field, Vec2 landing) {
    constexpr double kNeckShare = 0.25;  // Of the piece's size.
    const double width = kNeckShare * std::sqrt(static_cast<double>(piece.shape->moments.area));
    for (int i = 0; i < field.grid->count(); ++i) {
        const Vec2 centre = field.grid->cells()[i].centroid;
        const auto is_narrow = [&](Vec2 way) {
            return !piece.shape->is_solid_at(pixel_at(centre + way * width)) &&
                   !piece.shape->is_solid_at(pixel_at(centre - way * width));
        };
        if (field.cells[i].worst() >= 1 && glm::distance(centre, landing) > width &&
            (is_narrow({1, 0}) || is_narrow({0, 1}))) {
            return true;
        }
    }
    return false;
}

/// Returns the metres of crack that it has made, up to `energy`.
double drive_cracks(const Stage& stage, const Piece& piece, StressField& field, double energy,
                    Random& random, Harm& harm) {
    const double pixel = stage.object_of(piece).definition().metres_per_pixel();
    const double now = stage.tick();
    double left = energy;
    for (int made = 0;
         made < kMostCracks && left >= kShortestCrack && field.greatest(&CellStress::tension) >= 1;
         ++made) {
        const CrackCourse course =
            course_from(field, field.peak(&CellStress::tension), piece.shape->solid, harm.damage,
                        bend_of(stage, piece), random);
        const double needed = (length_of(course.path) - course.cracked) * pixel;
        const double run = std::min(needed, left);
        harm.cracks.push_back(
            run_crack(harm.damage, course, run / pixel, {now, now + kTicksOfABlowsCrack}));
        if (needed <= left || (harm.zones.empty() && is_parted_by(harm.damage, piece))) {
            harm.zones.push_back(hinge_of(stage, piece, course, random));
        }
        left -= run;
        relieve(field, course.path,
                std::max(3.0 * field.grid->side(), kRelievedByCrack * length_of(course.path)));
    }
    std::erase(harm.cracks, Polyline());
    return energy - left;
}

/// The strain that a slab held throws it a little, so that slabs do not lie as they were joined.
void jolt(Stage& stage, std::size_t index, double force) {
    constexpr double kJoltShare = 0.2;  // Of the blow's speed.
    constexpr double kHardestJolt = 3;  // Metres a second.
    const Piece& slab = stage.pieces()[index];
    if (slab.is_fixed() || slab.depth == 0) {
        return;
    }
    Random random = chance_for(stage, slab);
    const double speed = std::min(kHardestJolt, kJoltShare * force);
    const Vec2 gain = direction(random.between(0, 2 * kPi)) * speed * random.between(0.2, 0.7);
    stage.set_velocity(index, slab.motion.velocity + gain,
                       slab.motion.spin + 2 * random.between(-speed, speed) /
                                              std::max(1.0, length_of(stage, slab)));
}

}  // namespace

bool may_harm(const Stage& stage, const Piece& piece, const Blow& blow) {
    return blow.crater > 0 || energy_of(stage, piece, blow) >= kShortestCrack;
}

Harm harm_of(Stage& stage, std::size_t index, const Blow& blow, Analyst& analyst) {
    const Piece& piece = stage.pieces()[index];
    const Object& object = stage.object_of(piece);
    const double pixel = object.definition().metres_per_pixel();
    const double length = length_of(stage, piece);
    const double all = energy_of(stage, piece, blow);
    const double energy =
        std::min(all, kLeftByHammer * blow.hammer_size * depth_along(piece, blow, length));
    const double pace = blow.speed / object.material().toughness_with(stage.settings());
    const double to_shatter = std::max(stage.size_of(piece), length * length / kShatteringLength) *
                              (piece.is_slab ? kSlabsExtra : 1);
    const double severity = blow.crater > 0 ? 0 : energy / to_shatter;
    const bool is_fall = std::isinf(blow.hammer_size);
    const bool is_fast = pace >= (is_fall ? kCrushingSpeedOfFall : kCrushingSpeed);
    const Vec2 landing = piece.placement.unapply(blow.point);
    std::optional<StressField> field;
    if (analyst.has_time() && energy >= kShortestCrack && (severity < kSureToShatter || !is_fast)) {
        field = stress_of(stage, index, blow, energy, analyst);
    }
    if (severity >= 1 && (is_fast || (field && field->worst() >= 1)) &&
        !(is_fall && field && snaps_at_a_neck(piece, *field, landing))) {
        return {.shatters = true, .severity = severity, .spent = to_shatter / all};
    }

    Harm harm{.damage = damage_of(piece)};
    Random random = chance_for(stage, piece);
    double spent = 0;
    const auto crush = [&](Vec2 centre, double radius) {
        harm.zones.push_back(crater_at(centre, std::max(1.0, radius / pixel), random));
        spent += kCraterCost * radius * radius;
        if (field) {
            relieve(*field, {centre}, kRelievedByCrack * radius / pixel);
        }
    };
    const double crater = (is_fall ? kCraterOfFall : kCraterOfHammer) * std::sqrt(energy);
    if (blow.crater > 0) {
        crush(landing, blow.crater);
    } else if (!is_fall && is_fast && crater >= kLeastCrater) {
        crush(landing, crater);
    }
    if (field && is_fall) {  // Only its speed says whether the corner that it lands on breaks.
        relieve(*field, {landing}, kCornerShare * stage.size_of(piece) / pixel);
    }
    if (field) {
        spent += drive_cracks(stage, piece, *field, energy - spent, random, harm);
    }
    // What snaps as it lands is spared some of the crushing.
    if (is_fall && is_fast && (harm.zones.empty() || pace >= 1) && crater >= kLeastCrater) {
        crush(landing, crater);
    } else if (harm.zones.empty() && field && field->greatest(&CellStress::crushing) >= 1 &&
               crater >= kLeastCrater) {
        crush(field->grid->cells()[field->peak(&CellStress::crushing)].centroid,
              std::min(crater, kCellsOfContact * field->grid->side() * pixel));
    }
    harm.spent = all > 0 ? std::min(1.0, spent / all) : 1;
    return harm;
}

void inflict(Stage& stage, std::size_t index, Harm harm, double force, Vec2 hammer) {
    if (!harm.zones.empty()) {
        const std::size_t slabs =
            give_way(stage, index, std::move(harm.damage), harm.zones, force, hammer);
        for (std::size_t i = 0; i < slabs && slabs > 1; ++i) {
            jolt(stage, index + i, force);
        }
    } else if (!harm.cracks.empty()) {
        leave_cracked(
            stage, index,
            {.cracks = std::move(harm.cracks), .partition = {}, .damage = std::move(harm.damage)},
            force);
    }
}

}  // namespace shatterbox
