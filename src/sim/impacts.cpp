#include "sim/impacts.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "frame/mount.hpp"
#include "sim/blow.hpp"
#include "sim/body_index.hpp"
#include "sim/burden.hpp"
#include "sim/failure.hpp"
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
constexpr std::size_t kMaxClinksPerTick = 3;
/// Joules that knock a shard out of its frame.
constexpr double kFrameHold = 4;

/// The solver stopped both bodies as if nothing had given way. This much of that is undone.
constexpr double kFollowThrough = 0.8;
constexpr double kFollowThroughWhenLoosened = 0.97;
/// Of the impact's speed: the burst that its shards get, at most.
constexpr double kBurstShare = 0.15;
/// Of the crack count, at the speed that just breaks a piece.
constexpr double kCracksAtThreshold = 0.6;

/// A shard that breaks again makes a few pieces, not a whole pattern, or a cascade would be all
/// gravel.
constexpr double kLeastShareOfShard = 0.07;

/// With `stress`, an undamaged piece is not harmed by a slower fall, as when it is put down.
constexpr double kSettlingSpeed = 2;  ///< Metres a second.
/// Metres. A shorter shard breaks by the rule of speed, since a heap has a great many blows.
constexpr double kShortestShardStrained = 2.5;
/// Metres below where it was put, down to which a thing that topples by itself is unharmed.
constexpr double kSettlingDepth = 0.2;
/// With `stress`, an explosive of any size goes off at this share of its toughness.
constexpr double kDetonatingShare = 0.9;

/// One side of an impact.
struct Knock {
    const Piece* piece = nullptr;
    const Piece* other = nullptr;  ///< Null if that is not a piece.
    Blow blow{};
    /// By the rule of speed, 1 just breaks the piece. Of a structure, it only ranks the blows.
    double severity = 0;
    bool strains = false;  ///< The piece is a structure.
    bool loosens = false;  ///< It knocks a shard out of its frame.
};

/// Zero for what cannot move.
double inverse_mass(const Stage& stage, const Piece* piece) {
    return piece == nullptr || piece->is_fixed()
               ? 0
               : 1 / stage.object_of(*piece).mass_of(*piece->shape);
}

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
            return knock.piece->is_settling && knock.blow.point.y > placed.min.y - kSettlingDepth;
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

/// Whether the other side brought most of the speed.
bool is_struck(const Impact& impact, int side) {
    const Vec2 way = side == 0 ? -impact.normal : impact.normal;
    return 2 * glm::dot(impact.motions[1 - side].velocity_at(impact.point), way) > impact.speed;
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

class ImpactSorter {
public:
    explicit ImpactSorter(const Stage& stage) : stage_(&stage), bodies_(stage) {
        for (const Stage::Landing& landing : stage.landings()) {
            hear(landing.object, landing.position, landing.size, landing.speed);
        }
        for (const Impact& impact : stage.impacts()) {
            // The rule of speed knows only first touches, and the levels are built on that.
            if (!impact.is_slap || stage.settings()[Setting::Stress] != 0) {
                weigh(impact, 0);
                weigh(impact, 1);
            }
        }
    }

    /// The worst on each piece. Those on structures come first, the hardest of them first.
    [[nodiscard]] std::vector<Knock> knocks() const {
        std::vector<Knock> all;
        for (const auto& [id, knock] : worst_) {
            all.push_back(knock);
        }
        std::ranges::stable_sort(all, std::greater(), [](const Knock& knock) {
            return knock.strains ? knock.severity : 0;
        });
        return all;
    }

    /// Those that were struck while they settled.
    [[nodiscard]] const std::vector<const Piece*>& disturbed() const { return disturbed_; }

    /// Before the piece's first impact of the step.
    [[nodiscard]] const Motion& motion_before(int id) const { return motions_before_.at(id); }

    [[nodiscard]] const std::vector<Event>& loudest_clinks() const { return clinks_; }

private:
    [[nodiscard]] const Piece* piece_of(BodyId body) const {
        const std::optional<std::size_t> index = bodies_.find(body);
        return index ? &stage_->pieces()[*index] : nullptr;
    }

    void hear(int object, Vec2 point, double size, double speed) {
        const auto loudness = [](const Event& clink) { return clink.size * clink.force; };
        if (clinks_.size() < kMaxClinksPerTick || size * speed > loudness(clinks_.back())) {
            clinks_.resize(std::min(clinks_.size(), kMaxClinksPerTick - 1));
            clinks_.push_back(
                {Event::Kind::Clink, 0, point, &stage_->objects()[object].material(), size, speed});
            std::ranges::stable_sort(clinks_, std::greater(), loudness);
        }
    }

    void weigh(const Impact& impact, int side) {
        const Piece* piece = piece_of(impact.bodies[side]);
        const Piece* other = piece_of(impact.bodies[1 - side]);
        if (piece == nullptr || (other == nullptr && !impact.pinned[1 - side])) {
            return;  // A crumbled fragment is too light to matter.
        }
        motions_before_.try_emplace(piece->id, impact.motions[side]);
        if (piece->is_settling && other != nullptr && is_struck(impact, side)) {
            disturbed_.push_back(piece);
        }
        if (!piece->is_fixed() && (inverse_mass(*stage_, piece) >= inverse_mass(*stage_, other))) {
            hear(piece->object, impact.point, stage_->size_of(*piece), impact.speed);
        }
        const double reduced_mass =
            1 / (inverse_mass(*stage_, piece) + inverse_mass(*stage_, other));
        Knock knock{piece, other, {.point = impact.point, .speed = impact.speed}};
        knock.loosens = piece->pinned && piece->depth > 0 &&
                        stage_->object_of(*piece).definition().anchored &&
                        reduced_mass * impact.speed * impact.speed / 2 > kFrameHold;
        if (!is_still_flying_apart(*stage_, *piece)) {
            knock.severity = severity_of(*stage_, *piece, impact.speed, reduced_mass);
            if (stage_->settings()[Setting::Stress] != 0) {
                weigh_with_stress(impact, side, knock);
            }
        }
        if (knock.severity >= 1 || knock.strains || knock.loosens) {
            keep_if_worst(std::move(knock));
        }
    }

    void weigh_with_stress(const Impact& impact, int side, Knock& knock) const {
        const Piece& piece = *knock.piece;
        const Object& object = stage_->object_of(piece);
        const bool has_model =
            is_structure(*stage_, piece) && (piece.depth == 0 || piece.is_slab ||
                                             length_of(*stage_, piece) >= kShortestShardStrained);
        if (object.material().breaking_length == 0 || (!has_model && knock.severity < 1)) {
            return;
        }
        knock.blow = blow_of(*stage_, impact, side, knock);
        const double energy = object.crack_energy(stage_->settings());
        if (is_only_placed(*stage_, knock)) {
            knock.severity = 0;
        } else if (has_model) {
            knock.strains = may_harm(*stage_, piece, knock.blow);
            knock.severity = knock.strains ? knock.blow.energy / energy : 0;
        } else if (most_energy_from(*stage_, piece, knock.other) <
                   energy * stage_->size_of(piece)) {
            knock.severity = 0;
        }
    }

    /// Two touches of one hammer are one blow, which lands at both.
    void keep_if_worst(Knock knock) {
        const auto [entry, is_first] = worst_.try_emplace(knock.piece->id, knock);
        Knock& worst = entry->second;
        if (is_first) {
            return;
        }
        if (knock.severity >= worst.severity) {
            std::swap(worst, knock);
        }
        if (worst.strains && knock.strains && worst.blow.hammer == knock.blow.hammer) {
            std::vector<Vec2>& points = worst.blow.other_points;
            points.insert(points.end(), knock.blow.other_points.begin(),
                          knock.blow.other_points.end());
            points.push_back(knock.blow.point);
        }
    }

    const Stage* stage_;
    BodyIndex bodies_;
    std::vector<const Piece*> disturbed_;
    std::map<int, Knock> worst_;
    std::map<int, Motion> motions_before_;
    std::vector<Event> clinks_;
};

std::size_t index_in(const Stage& stage, const Piece& piece) {
    return &piece - stage.pieces().data();
}

void follow_through(Stage& stage, const Piece* piece, const ImpactSorter& sorter, double share) {
    if (piece != nullptr && !piece->is_fixed()) {
        const Motion& before = sorter.motion_before(piece->id);
        const Motion& after = piece->motion;
        stage.set_velocity(index_in(stage, *piece),
                           glm::mix(after.velocity, before.velocity, share),
                           std::lerp(after.spin, before.spin, share));
    }
}

void break_by_impact(Stage& stage, std::size_t index, const Blow& blow, double severity) {
    const Piece& piece = stage.pieces()[index];
    Settings settings = stage.object_of(piece).resolve(incidental_settings(stage, piece));
    if (piece.depth > 0 || piece.is_slab) {
        settings.set(Setting::MinArea,
                     std::max(settings[Setting::MinArea],
                              std::floor(kLeastShareOfShard *
                                         static_cast<double>(piece.shape->moments.area))));
    }
    // In real plates, the number of cracks goes as the square root of the speed.
    const double cracks = settings[Setting::Cracks] * kCracksAtThreshold * std::sqrt(severity);
    settings.set(Setting::Cracks,
                 std::clamp(std::round(cracks), 2.0, spec_of(Setting::Cracks).max));
    settings.set(Setting::Burst, std::min(settings[Setting::Burst], kBurstShare * blow.speed));
    stage.set_owed(index, {stage.nearest_hit(index, blow.point).pixel, 1, settings, blow.speed});
}

/// Whether it gave way.
bool strike_structure(Stage& stage, const Knock& knock, const ImpactSorter& sorter,
                      Analyst& analyst, std::vector<std::tuple<int, Harm, double>>& harms) {
    const std::size_t index = index_in(stage, *knock.piece);
    Harm harm = harm_of(stage, index, knock.blow, analyst);
    if (harm.gives_way()) {
        const bool is_fall = std::isinf(knock.blow.hammer_size);
        const double share = std::min(is_fall ? kFollowThrough : kFollowThroughWhenLoosened,
                                      std::sqrt(1 - harm.spent));
        follow_through(stage, knock.piece, sorter, harm.shatters ? kFollowThrough : share);
        follow_through(stage, knock.other, sorter,
                       harm.shatters ? std::max(kFollowThrough, share) : share);
        analyst.count_division(*knock.piece);
    }
    const bool gives_way = harm.gives_way();
    if (harm.shatters) {
        break_by_impact(stage, index, knock.blow, std::sqrt(harm.severity));
    } else {
        harms.emplace_back(knock.piece->id, std::move(harm), knock.blow.speed);
    }
    return gives_way;
}

}  // namespace

void resolve_impacts(Stage& stage, Analyst& analyst) {
    if (stage.impacts().empty() && stage.landings().empty()) {
        return;
    }
    const ImpactSorter sorter(stage);
    for (const Event& clink : sorter.loudest_clinks()) {
        stage.announce(clink);
    }
    for (const Piece* piece : sorter.disturbed()) {
        stage.disturb(index_in(stage, *piece));
    }
    // Until the last loop, breaks are only owed or planned, so no piece moves in the list.
    std::vector<std::tuple<int, Harm, double>> harms;
    for (const Knock& knock : sorter.knocks()) {
        const std::size_t index = index_in(stage, *knock.piece);
        if (knock.strains) {
            if (strike_structure(stage, knock, sorter, analyst, harms) || !knock.loosens) {
                continue;
            }
        }
        const bool breaks = !knock.strains && knock.severity >= 1;
        const double share = breaks ? kFollowThrough : kFollowThroughWhenLoosened;
        follow_through(stage, knock.piece, sorter, share);
        follow_through(stage, knock.other, sorter, share);
        if (breaks) {
            break_by_impact(stage, index, knock.blow, knock.severity);
        } else {
            stage.set_pinned(index, false);
        }
    }
    for (auto& [id, harm, force] : harms) {
        inflict(stage, stage.index_of(id), std::move(harm), force);
    }
}

}  // namespace shatterbox
