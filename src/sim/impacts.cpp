#include "sim/impacts.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "sim/body_index.hpp"
#include "sim/failure.hpp"
#include "sim/knock.hpp"

namespace shatterbox {
namespace {

/// Only the heaviest few raise dust.
constexpr std::size_t kMostDustyLandings = 3;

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

class ImpactSorter {
public:
    explicit ImpactSorter(const Stage& stage) : stage_(&stage), bodies_(stage) {
        for (const Stage::Landing& landing : stage.landings()) {
            rank(landing);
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
        all.reserve(worst_.size());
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

    [[nodiscard]] const std::vector<Stage::Landing>& heaviest_landings() const { return heaviest_; }

private:
    [[nodiscard]] const Piece* piece_of(BodyId body) const {
        const std::optional<std::size_t> index = bodies_.find(body);
        return index ? &stage_->pieces()[*index] : nullptr;
    }

    void rank(const Stage::Landing& landing) {
        const auto weight = [](const Stage::Landing& each) { return each.size * each.speed; };
        if (heaviest_.size() < kMostDustyLandings || weight(landing) > weight(heaviest_.back())) {
            heaviest_.resize(std::min(heaviest_.size(), kMostDustyLandings - 1));
            heaviest_.push_back(landing);
            std::ranges::stable_sort(heaviest_, std::greater(), weight);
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
            rank({piece->object, impact.point, stage_->size_of(*piece), impact.speed, piece->id});
        }
        if (Knock knock = knock_of(*stage_, impact, side, *piece, other);
            knock.severity >= 1 || knock.strains || knock.loosens) {
            keep_if_worst(std::move(knock));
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
    std::vector<Stage::Landing> heaviest_;
};

Event event_of(const Stage& stage, const Stage::Landing& landing) {
    const Object& object = stage.objects()[landing.object];
    Event event{Event::Kind::Landing, 0, landing.position, &object.material(), landing.size,
                landing.speed};
    if (const std::optional<std::size_t> index = stage.find_piece(landing.piece)) {
        event.broken = static_cast<const Placed&>(stage.pieces()[*index]);
        event.sprite = object.picture();
    }
    return event;
}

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
    Settings settings =
        stage.object_of(piece).resolve(incidental_settings(stage, piece, blow.hammer_velocity));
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
                      Analyst& analyst, std::vector<std::tuple<int, Harm, Blow>>& harms) {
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
        harms.emplace_back(knock.piece->id, std::move(harm), knock.blow);
    }
    return gives_way;
}

}  // namespace

void resolve_impacts(Stage& stage, Analyst& analyst) {
    if (stage.impacts().empty() && stage.landings().empty()) {
        return;
    }
    const ImpactSorter sorter(stage);
    for (const Stage::Landing& landing : sorter.heaviest_landings()) {
        stage.announce(event_of(stage, landing));
    }
    for (const Piece* piece : sorter.disturbed()) {
        stage.disturb(index_in(stage, *piece));
    }
    // Until the last loop, breaks are only owed or planned, so no piece moves in the list.
    std::vector<std::tuple<int, Harm, Blow>> harms;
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
    for (auto& [id, harm, blow] : harms) {
        inflict(stage, stage.index_of(id), std::move(harm), blow.speed, blow.hammer_velocity);
    }
}

}  // namespace shatterbox
