// The sounds of things that move: they land, collide, scrape, roll, fly, turn and burn.

#include <algorithm>
#include <cmath>
#include <functional>
#include <unordered_map>

#include "sim/body_index.hpp"
#include "sim/sounds.hpp"

namespace shatterbox {
namespace {

constexpr int kTicksBetweenSurveys = 3;
/// Metres a second. What is slower is settling, and makes no sound.
constexpr double kLeastHeardSpeed = 0.25;
constexpr double kLeastFlyingSpeed = 0.7;
/// Only so many bodies, and so many plates, are heard to rub: the largest and fastest.
constexpr std::size_t kMostRubbing = 6;

constexpr double kSnapSpeed = 9;           ///< Metres a second.
constexpr double kFittingSize = 0.45;      ///< Metres, of a hinge or a weld.
constexpr double kCreakingShare = 0.6;     ///< Of a joint's strength.
constexpr double kCreakOfSwinging = 0.12;  ///< The overload that a metre a second sounds like.

bool is_survey_due(const Stage& stage) {
    return stage.tick() % kTicksBetweenSurveys == 1;
}

double mass_of(const Stage& stage, const Piece& piece) {
    return stage.object_of(piece).mass_of(*piece.shape);
}

/// The share of the step that had gone by at the impact, from how far the piece had come.
double share_of_step(const Piece& piece, const Impact& impact, int side) {
    const Motion& met = impact.motions[side];
    const Vec2 gone = met.position - piece.previous_placement(piece.shape->moments.centroid);
    const double seconds =
        glm::dot(gone, met.velocity) / std::max(1e-9, length_squared(met.velocity)) -
        impact.depth / impact.speed;
    return seconds * kTicksPerSecond;
}

/// A contact is sometimes found a step late. It then keeps its place within a tick.
double tick_in_step(const Stage& stage, double share) {
    return stage.tick() - 1 + (share - std::floor(share));
}

void sound_impact(Stage& stage, const Impact& impact, const std::array<const Piece*, 2>& pieces) {
    double inverse_mass = 0;
    for (const int side : {0, 1}) {
        if (pieces[side] == nullptr && !impact.pinned[side]) {
            return;  // A crumbled fragment is too light to make a piece ring.
        }
        inverse_mass += impact.pinned[side] ? 0 : 1 / mass_of(stage, *pieces[side]);
    }
    const int faster =
        impact.pinned[0] || (!impact.pinned[1] && length_squared(impact.motions[1].velocity) >
                                                      length_squared(impact.motions[0].velocity))
            ? 1
            : 0;
    for (const Piece* piece : pieces) {
        if (piece != nullptr && inverse_mass > 0) {
            // Each rings as if it had met a wall with the energy of the collision.
            const double share = std::min(1.0, 1 / (inverse_mass * mass_of(stage, *piece)));
            Excitation knock = excitation_of(stage, *piece, Excitation::Kind::Knock,
                                             impact.speed * std::sqrt(share));
            knock.position = impact.point;
            knock.tick = tick_in_step(stage, share_of_step(*pieces[faster], impact, faster));
            stage.sounds().add(knock);
        }
    }
}

double area_of(const Stage& stage, const Fragment& fragment) {
    return static_cast<double>(fragment.area) *
           std::pow(stage.objects()[fragment.object].definition().metres_per_pixel(), 2);
}

/// Of the crumbled fragments that have bodies.
void sound_fragment_impacts(Stage& stage) {
    std::unordered_map<int, const Impact*> by_slot;
    for (const Impact& impact : stage.impacts()) {
        for (const BodyId body : impact.bodies) {
            by_slot[body.slot] = &impact;
        }
    }
    Random random(stage.tick());
    for (const Fragment& fragment : stage.fragments().live()) {
        if (const auto found = fragment.body ? by_slot.find(fragment.body.slot) : by_slot.end();
            found != by_slot.end()) {
            stage.sounds().add({Excitation::Kind::Knock, stage.sounds().moment(random),
                                found->second->point, &stage.objects()[fragment.object].material(),
                                Vec2(std::sqrt(area_of(stage, fragment))), found->second->speed,
                                static_cast<std::uint64_t>(fragment.triangle)});
        }
    }
}

/// A body scrapes as fast as its touch slips, and rolls as fast as it otherwise goes along.
void sound_rubbing(Stage& stage, const Piece& piece) {
    const std::vector<Pressure> pressures = stage.pressures_on(piece);
    const auto push_of = [](const Pressure& each) { return each.pushes[0] + each.pushes[1]; };
    const auto hardest = std::ranges::max_element(pressures, {}, push_of);
    if (hardest == pressures.end() || push_of(*hardest) <= 0) {
        return;
    }
    const Vec2 point = (hardest->points[0] + hardest->points[1]) / 2.0;
    const Vec2 ground = stage.motion_of(hardest->other).velocity_at(point);
    const double slip = std::abs(cross(hardest->normal, piece.motion.velocity_at(point) - ground));
    const double roll = std::abs(cross(hardest->normal, piece.motion.velocity - ground)) - slip;
    for (const auto& [kind, speed] :
         {std::pair(Excitation::Kind::Scrape, slip), std::pair(Excitation::Kind::Roll, roll)}) {
        if (speed > kLeastHeardSpeed) {
            Excitation rubbing = excitation_of(stage, piece, kind, speed);
            rubbing.position = point;
            stage.sounds().add(rubbing);
        }
    }
}

/// Adds up all that moves through the air, as one body.
class Cloud {
public:
    void add(Vec2 position, double area, double speed) {
        if (speed > kLeastFlyingSpeed) {
            area_ += area;
            squares_ += area * speed * speed;
            moment_ += position * area;
        }
    }

    void sound(Stage& stage) const {
        if (area_ > 0) {
            stage.sounds().add({.kind = Excitation::Kind::Flight,
                                .tick = stage.tick() - 1.0,
                                .position = moment_ / area_,
                                .sides = Vec2(std::sqrt(area_)),
                                .speed = std::sqrt(squares_ / area_),
                                .duration = kTicksHeard});
        }
    }

private:
    double area_ = 0;
    double squares_ = 0;
    Vec2 moment_{};
};

using Movers = std::vector<std::pair<double, const Piece*>>;

void keep_foremost(Movers& movers) {
    const auto kept = static_cast<std::ptrdiff_t>(std::min(kMostRubbing, movers.size()));
    std::ranges::partial_sort(movers, movers.begin() + kept, std::greater());
    movers.resize(kept);
}

void sound_pieces(Stage& stage, Cloud& cloud) {
    Movers bodies;
    Movers plates;
    for (const Piece& piece : stage.pieces()) {
        if (!piece.awake) {
            continue;
        }
        const double size = stage.size_of(piece);
        const double speed =
            glm::length(piece.loose ? piece.loose->plate.velocity : Vec3(piece.motion.velocity, 0));
        const double at_rim = speed + std::abs(piece.motion.spin) * size / 2;
        cloud.add(piece.motion.position, size * size, at_rim);
        if (piece.body && at_rim > kLeastHeardSpeed) {
            bodies.emplace_back(size * at_rim, &piece);
        } else if (piece.loose && piece.loose->plate.footing.slides && speed > kLeastHeardSpeed) {
            plates.emplace_back(size * speed, &piece);
        }
    }
    keep_foremost(bodies);
    keep_foremost(plates);
    for (const auto& [rank, piece] : bodies) {
        sound_rubbing(stage, *piece);
    }
    for (const auto& [rank, piece] : plates) {
        stage.sounds().add(
            excitation_of(stage, *piece, Excitation::Kind::Scrape, rank / stage.size_of(*piece)));
    }
}

/// A few fragments speak for all, since there may be tens of thousands.
void add_fragments(const Stage& stage, Cloud& cloud) {
    constexpr std::size_t kSampled = 32;
    const std::span<const Fragment> live = stage.fragments().live();
    const std::size_t stride = live.size() / kSampled + 1;
    for (std::size_t i = 0; i < live.size(); i += stride) {
        const Fragment& fragment = live[i];
        if (!stage.objects()[fragment.object].frozen) {
            cloud.add(fragment.motion.position,
                      area_of(stage, fragment) * static_cast<double>(stride),
                      glm::length(fragment.motion.velocity));
        }
    }
}

Excitation excitation_of_joint(const Stage& stage, std::size_t index, Excitation::Kind kind,
                               double speed) {
    const Joint& joint = stage.joints()[index];
    const bool is_rope = traits_of(joint.definition.kind).is_cord;
    const std::uint64_t source = hash_combine(~std::uint64_t{0}, index);
    Random random = stage.sounds().chance_for(source);
    return {kind,
            stage.sounds().moment(random),
            (joint.holds[0].at + joint.holds[1].at) / 2.0,
            &material_at(material_named(is_rope ? "wood" : "metal")),
            {is_rope ? std::max(kFittingSize, joint.definition.full_length()) : kFittingSize,
             kFittingSize},
            speed,
            source,
            kTicksHeard};
}

void sound_fuses(Stage& stage) {
    for (std::size_t index = 0; index < stage.joints().size(); ++index) {
        const Joint& joint = stage.joints()[index];
        for (const int end : {0, 1}) {
            if (const Polyline half =
                    joint.parting && joint.parting->burns ? joint.half(end) : Polyline();
                !half.empty()) {
                Excitation fuse = excitation_of_joint(stage, index, Excitation::Kind::Fuse, 1);
                fuse.position = half.back();
                fuse.source += end;
                stage.sounds().add(fuse);
            }
        }
    }
    for (int object = 0; object < std::ssize(stage.objects()); ++object) {
        if (stage.objects()[object].charge.fuse > 0 && !stage.pieces_of(object).empty()) {
            stage.sounds().add(excitation_of(stage, stage.pieces()[stage.pieces_of(object).front()],
                                             Excitation::Kind::Fuse, 1));
        }
    }
}

}  // namespace

void sound_landing(Stage& stage, const Piece& piece, const PlateStep& step) {
    Excitation knock = excitation_of(stage, piece, Excitation::Kind::Knock, step.landing_speed);
    knock.tick = tick_in_step(stage, 1 - step.seconds_since_landing * kTicksPerSecond);
    stage.sounds().add(knock);
}

void sound_impacts(Stage& stage) {
    if (stage.impacts().empty()) {
        return;
    }
    if (!stage.fragments().live().empty()) {
        sound_fragment_impacts(stage);
    }
    const BodyIndex bodies(stage);
    for (const Impact& impact : stage.impacts()) {
        std::array<const Piece*, 2> pieces{};
        std::ranges::transform(impact.bodies, pieces.begin(), [&](BodyId body) {
            const std::optional<std::size_t> index = bodies.find(body);
            return index ? &stage.pieces()[*index] : nullptr;
        });
        sound_impact(stage, impact, pieces);
    }
}

void sound_motion(Stage& stage) {
    if (is_survey_due(stage)) {
        Cloud cloud;
        sound_pieces(stage, cloud);
        add_fragments(stage, cloud);
        cloud.sound(stage);
        sound_fuses(stage);
    }
}

void sound_snap(Stage& stage, std::size_t joint, Vec2 point) {
    const std::optional<Parting>& parting = stage.joints()[joint].parting;
    if (parting && parting->burns) {
        return;  // It is heard as a fuse.
    }
    Excitation snap = excitation_of_joint(
        stage, joint, parting ? Excitation::Kind::Snap : Excitation::Kind::Knock, kSnapSpeed);
    snap.position = point;
    stage.sounds().add(snap);
}

void sound_joint(Stage& stage, std::size_t joint, double degrees, double force) {
    if (!is_survey_due(stage)) {
        return;
    }
    const SceneJoint& definition = stage.joints()[joint].definition;
    const std::array<Hold, 2>& holds = stage.joints()[joint].holds;
    if (definition.motor != 0) {
        stage.sounds().add(
            excitation_of_joint(stage, joint, Excitation::Kind::Motor,
                                std::abs(degrees) * kRadiansPerDegree * kTicksPerSecond));
    }
    // A joint that keeps still is silent, however much it bears.
    const double borne = definition.strength ? force / *definition.strength : 0;
    const bool is_failing = borne > kCreakingShare;
    const double speed =
        glm::length(holds[0].moved - (is_failing ? Vec2(0) : holds[1].moved)) * kTicksPerSecond;
    if (force > 0 && speed > kLeastHeardSpeed) {
        stage.sounds().add(excitation_of_joint(
            stage, joint, Excitation::Kind::Creak,
            is_failing ? std::min(1.0, borne) : kCreakOfSwinging * std::min(3.0, speed)));
    }
}

void sound_crumbling(Stage& stage, const Piece& piece, Vec2 point, double area, bool is_fire) {
    constexpr double kTicksBetweenFragments = 15;  // At the most, for a sound with no gaps.
    Excitation crumble = excitation_of(
        stage, piece, is_fire ? Excitation::Kind::Fire : Excitation::Kind::Crumble, 1);
    crumble.source = piece.object;  // Its shape changes all the time.
    crumble.position = point;
    crumble.sides = Vec2(std::sqrt(area));
    crumble.duration = kTicksBetweenFragments;
    stage.sounds().add(crumble);
}

}  // namespace shatterbox
