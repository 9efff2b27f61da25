#include "sim/knock.hpp"

#include <algorithm>

#include "frame/mount.hpp"
#include "sim/burden.hpp"
#include "sim/shatter.hpp"

namespace shatterbox {
namespace {

/// Metres. Damage is local: a larger piece breaks as one of this size does.
constexpr double kLargestFeltSize = 1.3;
/// However heavy the hammer, it needs this share of the speed at which the piece breaks on the
/// floor.
constexpr double kLeastSpeedShare = 0.6;
/// New shards are still flying out of the blow that made them.
constexpr int kGraceTicks = 2;
/// Joules that knock a shard out of its frame.
constexpr double kFrameHold = 4;

/// With `stress`, an undamaged piece is not harmed by a slower fall, as when it is put down.
constexpr double kSettlingSpeed = 2;  ///< Metres a second.
/// Metres. A shorter shard breaks by the rule of speed, since a heap has a great many blows.
constexpr double kShortestShardStrained = 2.5;
/// Metres below where it was put, down to which a thing that topples by itself is unharmed.
constexpr double kSettlingDepth = 0.2;
/// With `stress`, an explosive of any size goes off at this share of its toughness.
constexpr double kDetonatingShare = 0.9;

double severity_of(const Stage& stage, const Piece& piece, double speed, double reduced_mass) {
    const Object& object = stage.object_of(piece);
    const double size = stage.size_of(piece);
    const double toughness = object.material().toughness_with(stage.settings());
    if (stage.settings()[Setting::Stress] != 0 && object.is_live() &&
        speed >= kDetonatingShare * toughness && 2 * reduced_mass >= object.mass_of(*piece.shape)) {
        return speed / (kDetonatingShare * toughness);
    }
    if (size < kMinBreakableSize) {
        return 0;
    }
    const double felt_size = std::min(size, kLargestFeltSize);
    const double felt_mass = object.mass_of(*piece.shape) * (felt_size * felt_size) / (size * size);
    const double speed_share = std::max(kLeastSpeedShare, std::sqrt(felt_mass / reduced_mass));
    return speed * std::sqrt(felt_size) / (toughness * speed_share);
}

bool is_still_flying_apart(const Stage& stage, const Piece& piece) {
    return piece.release ||
           (piece.depth > 0 && !piece.is_slab && stage.tick() - piece.release_tick < kGraceTicks);
}

/// Joules. The weaker of two things breaks first, and can then pass on no more than that took.
double most_energy_from(const Stage& stage, const Piece& piece, const Piece* other) {
    if (other == nullptr) {
        return kNeverBreaks;
    }
    const double ours = stage.object_of(piece).crack_energy(stage.settings());
    const double theirs = stage.object_of(*other).crack_energy(stage.settings());
    const double size = stage.size_of(*other);
    return theirs * std::max(size, size * size) * std::min(1.0, theirs / ours);
}

/// With `stress`, whether the blow is only part of being put in its place. A picture that has no
/// material stands any fall until something has damaged it.
bool is_only_placed(const Stage& stage, const Knock& knock) {
    const auto is_untouched = [](const Piece* piece) {
        return piece->is_whole() && !piece->damage;
    };
    const auto has_no_material = [&](const Piece* piece) {
        const Material& material = stage.object_of(*piece).material();
        return material.breakable && material.toughness == kNeverBreaks;
    };
    if (!is_untouched(knock.piece)) {
        return false;
    }
    if (std::isinf(knock.blow.hammer_size)) {
        const Object& object = stage.object_of(*knock.piece);
        const auto has_only_toppled = [&] {
            const Bounds placed = bounds_of({0, object.whole(), object.definition().placement()});
            return knock.piece->is_settling && !knock.piece->is_held &&
                   knock.blow.point.y > placed.min.y - kSettlingDepth;
        };
        return has_no_material(knock.piece) || knock.blow.speed < kSettlingSpeed ||
               has_only_toppled();
    }
    return has_no_material(knock.piece) && is_untouched(knock.other) &&
           has_no_material(knock.other);
}

/// For each kilogram second of push at the point, the speed that the piece gives way by there.
double give_at(const Stage& stage, const Piece* piece, Vec2 point, Vec2 way) {
    if (inverse_mass(stage, piece) == 0) {
        return 0;
    }
    return inverse_mass(stage, piece) + std::pow(cross(point - piece->motion.position, way), 2) /
                                            stage.object_of(*piece).inertia_of(*piece->shape);
}

/// As the analysis of stress needs it, with the energy that the piece must take.
Blow blow_of(const Stage& stage, const Impact& impact, int side, const Knock& knock) {
    const Vec2 way = side == 0 ? -impact.normal : impact.normal;
    Blow blow{impact.point, way, impact.speed, 0, impact.bodies[1 - side]};
    const bool was_struck = knock.other != nullptr && is_struck(impact, side);
    // What is squeezed against the floor cannot give way, however light it is.
    const auto give_of = [&](const Piece* piece, Vec2 toward, BodyId hammer, bool is_at_rest) {
        return piece != nullptr && !piece->is_fixed() && is_at_rest &&
                       !backing_of(stage, *piece, {}, toward, hammer).empty()
                   ? 0
                   : give_at(stage, piece, impact.point, toward);
    };
    const double give = give_of(knock.piece, way, blow.hammer, was_struck) +
                        give_of(knock.other, -way, impact.bodies[side], !was_struck);
    blow.energy = give > 0 ? std::min(impact.speed * impact.speed / (2 * give),
                                      most_energy_from(stage, *knock.piece, knock.other))
                           : 0;
    blow.hammer_size = was_struck ? stage.size_of(*knock.other) : blow.hammer_size;
    return blow;
}

void weigh_with_stress(const Stage& stage, const Impact& impact, int side, Knock& knock) {
    const Piece& piece = *knock.piece;
    const Object& object = stage.object_of(piece);
    const bool has_model =
        is_structure(stage, piece) &&
        (piece.depth == 0 || piece.is_slab || length_of(stage, piece) >= kShortestShardStrained);
    if (object.material().breaking_length == 0 || (!has_model && knock.severity < 1)) {
        return;
    }
    knock.blow = blow_of(stage, impact, side, knock);
    const double energy = object.crack_energy(stage.settings());
    const bool is_spared =
        is_only_placed(stage, knock) ||
        (!has_model && most_energy_from(stage, piece, knock.other) < energy * stage.size_of(piece));
    if (is_spared) {
        knock.severity = 0;
    } else if (has_model) {
        knock.strains = may_harm(stage, piece, knock.blow);
        knock.severity = knock.strains ? knock.blow.energy / energy : 0;
    }
}

}  // namespace

double inverse_mass(const Stage& stage, const Piece* piece) {
    return piece == nullptr || piece->is_fixed()
               ? 0
               : 1 / stage.object_of(*piece).mass_of(*piece->shape);
}

bool is_struck(const Impact& impact, int side) {
    const Vec2 way = side == 0 ? -impact.normal : impact.normal;
    return 2 * glm::dot(impact.motions[1 - side].velocity_at(impact.point), way) > impact.speed;
}

Knock knock_of(const Stage& stage, const Impact& impact, int side, const Piece& piece,
               const Piece* other) {
    const double reduced_mass = 1 / (inverse_mass(stage, &piece) + inverse_mass(stage, other));
    Knock knock{&piece, other, {.point = impact.point, .speed = impact.speed}};
    knock.loosens = piece.pinned && piece.depth > 0 &&
                    stage.object_of(piece).definition().anchored &&
                    reduced_mass * impact.speed * impact.speed / 2 > kFrameHold;
    if (!is_still_flying_apart(stage, piece)) {
        knock.severity = severity_of(stage, piece, impact.speed, reduced_mass);
        if (stage.settings()[Setting::Stress] != 0) {
            weigh_with_stress(stage, impact, side, knock);
        }
    }
    if (other != nullptr && is_struck(impact, side)) {
        knock.blow.hammer_velocity = impact.motions[1 - side].velocity_at(impact.point) -
                                     impact.motions[side].velocity_at(impact.point);
    }
    return knock;
}

}  // namespace shatterbox
