#include "sim/steady_loads.hpp"

#include <algorithm>
#include <utility>

#include "sim/body_index.hpp"
#include "sim/burden.hpp"
#include "sim/failure.hpp"
#include "sim/slow_failure.hpp"
#include "sim/sounds.hpp"

namespace shatterbox {
namespace {

constexpr double kSmallestCrushed = 0.12;  ///< Metres across.

/// With the proof's own margin, a picture then bears the loss of about all of one side.
constexpr double kLopsidedShare = 0.6;
/// A shard is left alone while even a pessimistic guess of its stress is under this share.
constexpr double kGuessWorthSolving = 0.8;
/// With more pieces than this to look at, their models are not kept, since each is large.
constexpr std::size_t kMostKeptModels = 200;

/// A piece creaks once its stress is past this share of what breaks it, and grows by this factor.
constexpr double kCreakingStress = 0.65;
constexpr double kCreakingGrowth = 1.05;

/// The tension that cracks its material, in newtons a metre.
double strength_of(const Stage& stage, const Piece& piece) {
    return stage.object_of(piece).strength(stage.settings(), piece.is_slab || piece.damage);
}

bool has_broken_off(const Piece& piece) {
    return !piece.pinned && (piece.depth > 0 || (piece.strain && piece.strain->has_come_free));
}

/// The guess takes all that it bears to stand in the middle of a beam.
bool is_surely_safe(const Stage& stage, const Piece& piece, const Burden& burden) {
    const double width = stage.object_of(piece).width_of(*piece.shape);
    return burden.total == 0 || (piece.depth > 0 && !piece.damage && !piece.pinned &&
                                 1.5 * burden.total * length_of(stage, piece) / (width * width) <
                                     kGuessWorthSolving * strength_of(stage, piece));
}

/// For a piece that has just been damaged, it goes back to the whole picture as that was placed.
void complete_proofs(const Stage& stage, const Piece& piece, Strain& strain, Analyst& analyst) {
    const Object& object = stage.object_of(piece);
    Piece whole;
    whole.object = piece.object;
    whole.shape = object.whole();
    whole.placement = object.definition().placement();
    whole.pinned = object.definition().pinned || object.definition().anchored;
    const std::shared_ptr<const Model> model = analyst.model_of(whole);
    const Loading upright = own_weight_on(stage, whole, model->fixing);
    const double per_weight = 1 / object.mass_per_pixel();
    if (!strain.proof) {
        strain.proof = std::make_shared<const Proof>(analyst.solve(*model, upright), per_weight);
    }
    Loading lopsided = upright;
    lopsided.heavy_from = whole.shape->moments.centroid;
    lopsided.heavy_way = perpendicular(upright.weight);
    StressField either = analyst.solve(*model, lopsided);
    lopsided.heavy_way = -lopsided.heavy_way;
    const StressField other = analyst.solve(*model, lopsided);
    for (std::size_t i = 0; i < either.cells.size(); ++i) {
        either.cells[i] = std::ranges::max(either.cells[i], other.cells[i], {}, &CellStress::worst);
    }
    strain.lopsided_proof = std::make_shared<const Proof>(either, kLopsidedShare * per_weight);
}

/// A plain shard has no proof, and needs none.
bool lacks_a_proof(const Piece& piece) {
    const bool stands_damaged = (piece.damage || piece.is_slab) && !has_broken_off(piece);
    return (piece.depth == 0 || piece.is_slab) &&
           (!piece.strain->proof || (stands_damaged && !piece.strain->lopsided_proof));
}

/// Returns the stress as a share of what breaks each cell.
StressField rated(StressField field, const Stage& stage, const Piece& piece, const Model& model) {
    const Object& object = stage.object_of(piece);
    const Strain& strain = *piece.strain;
    const bool stands = !has_broken_off(piece);
    for (int i = 0; i < field.grid->count(); ++i) {
        const auto proven = [&](const std::shared_ptr<const Proof>& proof) {
            return proof ? proof->strength_at(field.grid->cells()[i].centroid) *
                               object.mass_per_pixel()
                         : 0;
        };
        const double soundness = model.soundness[i];
        const double needed =
            std::max(proven(strain.proof), stands ? proven(strain.lopsided_proof) : 0);
        // A part that needs all its proof must not fail just for being near some damage.
        field.cells[i].scale(1 /
                             std::max(strain.strength * soundness, needed * std::sqrt(soundness)));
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
    } else if (lacks_a_proof(piece)) {
        complete_proofs(stage, piece, strain, analyst);
    }
    strain.loading = std::move(burden.loading);
    strain.strength = strength;
    const double before = strain.field ? strain.field->worst() : 1;
    strain.field =
        std::make_shared<const StressField>(rated(std::move(field), stage, piece, *model));
    // Only a load that grows is heard, so what stands under a great one is silent.
    if (const double now = strain.field->worst();
        now > std::max(kCreakingStress, kCreakingGrowth * before) && !piece.is_settling) {
        sound_strain(stage, piece, now, 2 * kTicksHeard);
    }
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

bool needs_a_look(const Stage& stage, const Piece& piece) {
    // Metres. A shorter piece can crush nothing, and a heap has too many shards to look at each.
    constexpr double kShortestLoad = 0.5;
    constexpr double kShortestShardLoad = 1.2;
    if (!piece.body || piece.release || (piece.damage && piece.damage->end() > stage.tick())) {
        return false;
    }
    if (!piece.strain) {
        return length_of(stage, piece) >=
               (piece.depth > 0 && !piece.is_slab ? kShortestShardLoad : kShortestLoad);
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

bool is_failing(const Piece& piece) {
    return piece.body && piece.strain && (piece.strain->overloads > 0 || piece.strain->hinge);
}

/// The indices of the pieces that need a look. Those that are about to part come first, and then
/// those that have waited longest.
std::vector<std::size_t> due_for_a_look(const Stage& stage) {
    std::vector<std::size_t> due;
    for (std::size_t index = 0; index < stage.pieces().size(); ++index) {
        if (needs_a_look(stage, stage.pieces()[index])) {
            due.push_back(index);
        }
    }
    std::ranges::stable_sort(due, {}, [&](std::size_t index) {
        const Boxed<Strain>& strain = stage.pieces()[index].strain;
        return std::pair(!strain || !strain->hinge, strain ? strain->looked_at : -1);
    });
    return due;
}

void forget_spare_models(Stage& stage) {
    std::size_t models = 0;
    for (std::size_t index = 0; index < stage.pieces().size(); ++index) {
        if (const Boxed<Strain>& strain = stage.pieces()[index].strain;
            strain && strain->model && ++models > kMostKeptModels) {
            stage.strain_of(index).model.reset();
        }
    }
}

}  // namespace

void bear_steady_loads(Stage& stage, Analyst& analyst) {
    if (!stage.is_straining()) {
        return;
    }
    const std::vector<std::size_t> due = due_for_a_look(stage);
    const BodyIndex bodies = due.empty() ? BodyIndex() : BodyIndex(stage);
    std::size_t looked = 0;
    while (looked < due.size() && analyst.has_time()) {
        const std::size_t index = due[looked++];
        if (const std::optional<Zone> zone = look_at(stage, index, analyst, bodies)) {
            fail_at(stage, index, *zone);
            break;  // The indices of the others have changed.
        }
    }
    if (looked < due.size() || std::ranges::any_of(stage.pieces(), is_failing)) {
        stage.keep_straining();
    }
    if (stage.pieces().size() > kMostKeptModels && looked > 0) {
        forget_spare_models(stage);
    }
}

double tension_in(const Stage& stage, const Piece& piece) {
    return stage.settings()[Setting::Stress] != 0 && piece.body && piece.strain &&
                   piece.strain->field
               ? piece.strain->field->greatest(&CellStress::tension)
               : 0;
}

}  // namespace shatterbox
