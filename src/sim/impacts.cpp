#include "sim/impacts.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "sim/explosives.hpp"
#include "sim/launch.hpp"
#include "sim/shatter.hpp"

namespace shatterbox {
namespace {

// A crack costs energy in proportion to its length, so a smaller piece needs a faster impact. That
// and the least size are why every cascade ends.
constexpr double kMinBreakableSize = 0.25;  ///< Metres.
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

/// Metres a second of a blast's push that break what it reaches.
constexpr double kBlastBreakSpeed = 2;
constexpr std::size_t kMaxBreaksPerBlast = 48;

/// One side of an impact.
struct Blow {
    double severity = 0;  ///< 1 just breaks the piece; below that, it is only knocked loose.
    const Piece* piece = nullptr;
    const Piece* other = nullptr;  ///< Null if that is not a piece.
    Vec2 point{};
    double speed = 0;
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
    if (size < kMinBreakableSize || piece.release ||
        (piece.depth > 0 && stage.tick() - piece.release_tick < kGraceTicks)) {
        return 0;
    }
    const double felt_size = std::min(size, kLargestFeltSize);
    const double felt_mass = object.mass_of(*piece.shape) * (felt_size * felt_size) / (size * size);
    const double speed_share = std::max(kLeastSpeedShare, std::sqrt(felt_mass / reduced_mass));
    return speed * std::sqrt(felt_size) / (object.material().toughness * speed_share);
}

class ImpactSorter {
public:
    explicit ImpactSorter(const Stage& stage) : stage_(&stage) {
        for (const Piece& piece : stage.pieces()) {
            const auto body = static_cast<std::size_t>(piece.body.slot);
            by_body_.resize(std::max(by_body_.size(), body + 1));
            by_body_[body] = piece.body ? &piece : by_body_[body];
        }
        for (const Stage::Landing& landing : stage.landings()) {
            hear(landing.object, landing.position, landing.size, landing.speed);
        }
        for (const Impact& impact : stage.impacts()) {
            weigh(impact, 0);
            weigh(impact, 1);
        }
    }

    /// The worst blow on each piece, by its id.
    [[nodiscard]] const std::map<int, Blow>& blows() const { return worst_; }

    /// Before the piece's first impact of the step.
    [[nodiscard]] const Motion& motion_before(int id) const { return motions_before_.at(id); }

    [[nodiscard]] const std::vector<Event>& loudest_clinks() const { return clinks_; }

private:
    [[nodiscard]] const Piece* piece_of(BodyId body) const {
        const Piece* piece = body.slot < std::ssize(by_body_) ? by_body_[body.slot] : nullptr;
        return piece != nullptr && piece->body == body ? piece : nullptr;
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
        if (!piece->is_fixed() && (inverse_mass(*stage_, piece) >= inverse_mass(*stage_, other))) {
            hear(piece->object, impact.point, stage_->size_of(*piece), impact.speed);
        }
        const double reduced_mass =
            1 / (inverse_mass(*stage_, piece) + inverse_mass(*stage_, other));
        const double severity = severity_of(*stage_, *piece, impact.speed, reduced_mass);
        const bool loosens = piece->pinned && piece->depth > 0 &&
                             stage_->object_of(*piece).definition().anchored &&
                             reduced_mass * impact.speed * impact.speed / 2 > kFrameHold;
        if (severity < 1 && !loosens) {
            return;
        }
        Blow& worst = worst_[piece->id];
        if (severity >= worst.severity) {
            worst = {severity, piece, other, impact.point, impact.speed};
        }
    }

    const Stage* stage_;
    std::vector<const Piece*> by_body_;
    std::map<int, Blow> worst_;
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

/// For a break that nobody aimed. A shard does not make a whole object's number of shards again.
Settings incidental_settings(const Stage& stage, const Piece& piece) {
    Settings settings = without_stages(stage.settings());
    if (piece.depth > 0) {
        settings.set(Setting::Shards, kAutomatic);
    }
    return settings;
}

void break_by_impact(Stage& stage, std::size_t index, const Blow& blow) {
    const Piece& piece = stage.pieces()[index];
    Settings settings = stage.object_of(piece).resolve(incidental_settings(stage, piece));
    if (piece.depth > 0) {
        settings.set(Setting::MinArea,
                     std::max(settings[Setting::MinArea],
                              std::floor(kLeastShareOfShard *
                                         static_cast<double>(piece.shape->moments.area))));
    }
    // In real plates, the number of cracks goes as the square root of the speed.
    const double cracks = settings[Setting::Cracks] * kCracksAtThreshold * std::sqrt(blow.severity);
    settings.set(Setting::Cracks,
                 std::clamp(std::round(cracks), 2.0, spec_of(Setting::Cracks).max));
    settings.set(Setting::Burst, std::min(settings[Setting::Burst], kBurstShare * blow.speed));
    stage.set_owed(index, {stage.nearest_hit(index, blow.point).pixel, 1, settings, blow.speed});
}

/// From the blast's centre to the piece's nearest solid pixel, if that is within the radius.
std::optional<double> distance_within(Stage& stage, std::size_t index, const BlastAction& action) {
    const Piece& piece = stage.pieces()[index];
    constexpr double kWorkPerPiece = 150;
    const WorkMeter meter = stage.meter("its blasts");
    meter.spend(kWorkPerPiece);
    if (piece.loose) {
        // It is judged as it is seen, since that is what the blast was aimed at.
        const double gap =
            glm::distance(piece.placement(piece.shape->moments.centroid), action.centre) -
            stage.size_of(piece) / 2;
        return gap < action.radius ? std::optional(std::max(0.0, gap)) : std::nullopt;
    }
    if (!piece.world_bounds().overlaps(
            {action.centre - action.radius, action.centre + action.radius})) {
        return std::nullopt;
    }
    meter.spend_each(piece.shape->solid.size(), kWorkPerRunSearched);
    const double distance = glm::distance(
        piece.placement(centre_of(stage.nearest_hit(index, action.centre).pixel)), action.centre);
    return distance < action.radius ? std::optional(distance) : std::nullopt;
}

/// The floor turns a push into it upward.
void scatter_plate(Stage& stage, std::size_t index, Vec2 centre, double push) {
    constexpr double kOnTheFloor = 0.3;  // Metres.
    constexpr double kLift = 1;
    constexpr double kSpinPerSpeed = 1.5;  // Radians a metre.
    const Piece& piece = stage.pieces()[index];
    Random random(hash_combine(piece.id, stage.tick()));
    Vec3 away =
        unit_or_zero_in_space(piece.face_at(1)(piece.shape->moments.centroid) - Vec3(centre, 0));
    if (stage.has_walls() && piece.motion.position.y < kOnTheFloor) {
        away = unit_or_zero_in_space({away.x, std::abs(away.y) + kLift, away.z});
    }
    const Vec3 axis = random_axis(random);
    stage.toss(index, away * push * random.between(0.7, 1.1), axis * push * kSpinPerSpeed);
}

}  // namespace

void resolve_impacts(Stage& stage) {
    if (stage.impacts().empty() && stage.landings().empty()) {
        return;
    }
    const ImpactSorter sorter(stage);
    for (const Event& clink : sorter.loudest_clinks()) {
        stage.announce(clink);
    }
    // Breaks are only owed here, so no piece moves in the list.
    for (const auto& [id, blow] : sorter.blows()) {
        const double share = blow.severity >= 1 ? kFollowThrough : kFollowThroughWhenLoosened;
        follow_through(stage, blow.piece, sorter, share);
        follow_through(stage, blow.other, sorter, share);
        const std::size_t index = index_in(stage, *blow.piece);
        if (blow.severity >= 1) {
            break_by_impact(stage, index, blow);
        } else {
            stage.set_pinned(index, false);
        }
    }
}

void blast(Stage& stage, const BlastAction& action) {
    const auto push_at = [&](double distance) {
        return action.force * (1 - distance / action.radius);
    };
    stage.announce(
        {Event::Kind::Blast, 0, action.centre, &material_at(0), action.radius, action.force});
    stage.add_scorch(
        {action.centre, action.radius * std::min(1.0, action.force / BlastAction().force)});
    std::vector<std::pair<double, int>> in_reach;
    for (std::size_t index = 0; index < stage.pieces().size(); ++index) {
        const std::optional<double> distance = distance_within(stage, index, action);
        if (!distance || push_at(*distance) <= kBlastBreakSpeed) {
            continue;
        }
        if (const Piece& piece = stage.pieces()[index]; stage.object_of(piece).is_live()) {
            light_fuse(stage, piece.object, kFuseOfBlast);
        } else if (stage.size_of(piece) > kMinBreakableSize) {
            in_reach.emplace_back(*distance, piece.id);
        }
    }
    std::ranges::sort(in_reach);
    in_reach.resize(std::min(in_reach.size(), kMaxBreaksPerBlast));
    for (const auto& [distance, id] : in_reach) {
        const std::size_t index = stage.index_of(id);
        shatter(
            stage, stage.nearest_hit(index, action.centre), 1,
            Settings{{Setting::Burst, 0}}.over(incidental_settings(stage, stage.pieces()[index])),
            push_at(distance));
    }
    for (std::size_t index = 0; index < stage.pieces().size(); ++index) {
        const Piece& piece = stage.pieces()[index];
        const std::optional<double> distance = distance_within(stage, index, action);
        if (distance && piece.loose) {
            scatter_plate(stage, index, action.centre, push_at(*distance));
        } else if (distance && (!piece.pinned || piece.depth > 0) &&
                   stage.object_of(piece).charge.fuse == 0) {
            stage.set_pinned(index, false);
            const double push = push_at(*distance);
            stage.set_velocity(
                index,
                piece.motion.velocity + unit_or_zero(piece.motion.position - action.centre) * push,
                piece.motion.spin + Random(piece.id).between(-push, push) / 2);
        }
    }
}

}  // namespace shatterbox
