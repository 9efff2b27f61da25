#include "sim/steady_loads.hpp"

#include <algorithm>
#include <utility>

#include "fracture/crack_lines.hpp"
#include "sim/body_index.hpp"
#include "sim/burden.hpp"
#include "sim/division.hpp"
#include "sim/failure.hpp"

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
constexpr double kFailureForce = 6;    ///< Metres a second, for the sound and the shake.
constexpr double kSpringSpeed = 0.9;   ///< Metres a second, at the far end of a slab.
/// A slab that has just come free stands on its broken edge, which must not crumble at once.
constexpr int kTicksToFindItsFeet = 20;
constexpr double kGritForce = 1.5;
constexpr double kSmallestCrushed = 0.12;  ///< Metres across.

/// A shard is left alone while even a pessimistic guess of its stress is under this share.
constexpr double kGuessWorthSolving = 0.8;
/// With more pieces than this to look at, their models are not kept, since each is large.
constexpr std::size_t kMostKeptModels = 200;

/// Newtons a metre.
double strength_of(const Stage& stage, const Piece& piece) {
    return stage.object_of(piece).strength(stage.settings(), piece.is_slab || piece.damage);
}

/// As if all that it bears stood in the middle of a beam.
bool is_surely_safe(const Stage& stage, const Piece& piece, const Burden& burden) {
    const double width = stage.object_of(piece).width_of(*piece.shape);
    return burden.total == 0 || (piece.depth > 0 && !piece.damage && !piece.pinned &&
                                 1.5 * burden.total * length_of(stage, piece) / (width * width) <
                                     kGuessWorthSolving * strength_of(stage, piece));
}

/// For a piece that was damaged before it had been looked at.
std::shared_ptr<const Proof> proof_as_placed(const Stage& stage, const Piece& piece,
                                             Analyst& analyst) {
    const Object& object = stage.object_of(piece);
    Piece whole;
    whole.object = piece.object;
    whole.shape = object.whole();
    whole.placement = object.definition().placement();
    whole.pinned = object.definition().pinned || object.definition().anchored;
    const std::shared_ptr<const Model> model = analyst.model_of(whole);
    return std::make_shared<const Proof>(
        analyst.solve(*model, own_weight_on(stage, whole, model->fixing)),
        1 / object.mass_per_pixel());
}

/// Its stress, as a share of what breaks it.
StressField rated(StressField field, const Model& model, const Strain& strain,
                  double mass_per_pixel) {
    for (int i = 0; i < field.grid->count(); ++i) {
        const double proven =
            strain.proof ? strain.proof->strength_at(field.grid->cells()[i].centroid) : 0;
        field.cells[i].scale(
            1 / (model.soundness[i] * std::max(strain.strength, proven * mass_per_pixel)));
    }
    return field;
}

void update_field(Stage& stage, std::size_t index, Analyst& analyst, Burden burden) {
    const Piece& piece = stage.pieces()[index];
    const Object& object = stage.object_of(piece);
    Strain& strain = stage.strain_of(index);
    const double strength = strength_of(stage, piece) * object.definition().metres_per_pixel();
    if (strain.field && strain.strength == strength &&
        are_alike(strain.loading, burden.loading, strain.field->grid->side() / 3.0)) {
        return;
    }
    const std::shared_ptr<const Model> model = analyst.model_of(index);
    StressField field = analyst.solve(*model, burden.loading);
    if (piece.is_whole() && !piece.damage && !strain.is_proven) {
        strain.proof =
            std::make_shared<const Proof>(field, burden.own_share / object.mass_per_pixel());
    } else if (!strain.proof && (piece.depth == 0 || piece.is_slab)) {
        strain.proof = proof_as_placed(stage, piece, analyst);
    }
    strain.loading = std::move(burden.loading);
    strain.strength = strength;
    strain.field = std::make_shared<const StressField>(
        rated(std::move(field), *model, strain, object.mass_per_pixel()));
}

/// A small piece has no model, and bears in proportion to its width.
void crush_small_pieces(Stage& stage, const BodyIndex& bodies, const Burden& burden) {
    for (const auto& [body, force] : burden.squeezes) {
        const std::optional<std::size_t> index = bodies.find(body);
        if (!index) {
            continue;
        }
        const Piece& piece = stage.pieces()[*index];
        const double size = stage.size_of(piece);
        const double strength =
            stage.object_of(piece).strength(stage.settings(), !piece.is_whole());
        if (strength > 0 && force > kCompressionRatio * strength * size &&
            size > kSmallestCrushed && !piece.release && !piece.owed &&
            !is_structure(stage, piece)) {
            const Settings crushed{{Setting::Tumble, 1}, {Setting::Shards, 5}, {Setting::Burst, 1}};
            stage.set_owed(
                *index,
                {std::nullopt, 1, crushed.over(incidental_settings(stage, piece)), kFailureForce});
        }
    }
}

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

/// Returns the zone that is crushed, once that is due.
std::optional<Zone> fail_further(Stage& stage, std::size_t index) {
    const Piece& piece = stage.pieces()[index];
    Strain& strain = stage.strain_of(index);
    const std::shared_ptr<const StressField> field = strain.field;
    const double worst = field ? field->worst() : 0;
    strain.overloads = worst >= 1 ? strain.overloads + 1 : 0;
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

/// A slab that has been straining to fall into the wedge springs that way as it comes free.
void swing_into(Stage& stage, std::size_t index, Vec2 apex, Vec2 mouth) {
    const Piece& slab = stage.pieces()[index];
    const Vec2 lever = slab.motion.position - apex;
    const double spin = -std::copysign(kSpringSpeed / std::max(1.0, length_of(stage, slab)),
                                       cross(mouth - apex, lever));
    const Vec2 gain = perpendicular(lever) * spin;
    if (gain.y * stage.settings()[Setting::Gravity] < 0) {
        stage.set_velocity(index, slab.motion.velocity + gain, slab.motion.spin + spin);
    }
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

bool needs_a_look(const Stage& stage, const Piece& piece) {
    constexpr double kShortestLoad = 0.5;  // Metres. A shorter piece can crush nothing.
    if (!piece.body || piece.release || (piece.damage && piece.damage->end() > stage.tick())) {
        return false;
    }
    if (!piece.strain) {
        return length_of(stage, piece) >= kShortestLoad;
    }
    const Strain& strain = *piece.strain;
    return strain.hinge || (stage.tick() >= strain.looked_at + kTicksBetweenLooks &&
                            (piece.awake || strain.was_awake || strain.overloads > 0 ||
                             (piece.pinned && strain.looked_at <= stage.stirred_at())));
}

/// Returns the zone that gives way now, if one does.
std::optional<Zone> look_at(Stage& stage, std::size_t index, Analyst& analyst,
                            const BodyIndex& bodies) {
    const Piece& piece = stage.pieces()[index];
    Strain& strain = stage.strain_of(index);
    strain.looked_at = stage.tick();
    strain.was_awake = piece.awake;
    if (strain.hinge) {
        return std::exchange(strain.hinge, std::nullopt);
    }
    analyst.count_look();
    const bool has_stress = is_structure(stage, piece);
    Burden burden = burden_on(
        stage, piece, has_stress && piece.pinned ? analyst.model_of(index)->fixing : Fixing());
    crush_small_pieces(stage, bodies, burden);
    if (has_stress && !is_surely_safe(stage, piece, burden)) {
        update_field(stage, index, analyst, std::move(burden));
        strain.is_proven = strain.is_proven || !piece.awake;
    } else {
        strain.field.reset();
    }
    return fail_further(stage, index);
}

}  // namespace

void bear_steady_loads(Stage& stage, Analyst& analyst) {
    if (!stage.is_straining()) {
        return;
    }
    std::vector<std::pair<int, std::size_t>> due;  // Those that have waited longest come first.
    bool is_failing = false;
    std::size_t models = 0;
    for (std::size_t index = 0; index < stage.pieces().size(); ++index) {
        const Piece& piece = stage.pieces()[index];
        if (needs_a_look(stage, piece)) {
            const Strain fresh;
            const Strain& strain = piece.strain ? *piece.strain : fresh;
            due.emplace_back(strain.hinge ? 2 * fresh.looked_at : strain.looked_at, index);
        }
        if (piece.strain) {
            is_failing =
                is_failing || (piece.body && (piece.strain->overloads > 0 || piece.strain->hinge));
            if (piece.strain->model && ++models > kMostKeptModels) {
                stage.strain_of(index).model.reset();
            }
        }
    }
    std::ranges::sort(due);
    const BodyIndex bodies = due.empty() ? BodyIndex() : BodyIndex(stage);
    for (const auto& [looked_at, index] : due) {
        if (!analyst.has_time()) {
            is_failing = true;
            break;
        }
        if (const std::optional<Zone> zone = look_at(stage, index, analyst, bodies)) {
            fail_at(stage, index, *zone);
            break;  // The indices of the others have changed.
        }
        is_failing = is_failing || stage.pieces()[index].strain->overloads > 0;
    }
    if (is_failing) {
        stage.keep_straining();
    }
}

double tension_in(const Stage& stage, const Piece& piece) {
    return stage.settings()[Setting::Stress] != 0 && piece.body && piece.strain &&
                   piece.strain->field
               ? piece.strain->field->greatest(&CellStress::tension)
               : 0;
}

}  // namespace shatterbox
