#include "sim/blast.hpp"

#include <algorithm>

#include "fracture/random_axis.hpp"
#include "sim/blow.hpp"
#include "sim/explosives.hpp"
#include "sim/failure.hpp"
#include "sim/launch.hpp"
#include "sim/shatter.hpp"
#include "sim/sounds.hpp"

namespace shatterbox {
namespace {

/// Metres a second of a blast's push that break what it reaches.
constexpr double kBlastBreakSpeed = 2;
/// With `stress`, that is this share of the material's toughness.
constexpr double kBlastShareOfToughness = 0.4;
constexpr std::size_t kMaxBreaksPerBlast = 48;
/// With `stress`, a piece that has more than this share within the blast breaks whole.
constexpr double kShareThatShatters = 0.7;

double push_at(const BlastAction& action, double distance) {
    return action.force * (1 - distance / action.radius);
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

/// The floor, a ledge or a heap turns a push into it upward.
void scatter_plate(Stage& stage, std::size_t index, Vec2 centre, double push) {
    constexpr double kLift = 1;
    constexpr double kSpinPerSpeed = 1.5;  // Radians a metre.
    const Piece& piece = stage.pieces()[index];
    Random random(hash_combine(piece.id, stage.tick()));
    Vec3 away =
        unit_or_zero_in_space(piece.face_at(1)(piece.shape->moments.centroid) - Vec3(centre, 0));
    if (piece.loose->plate.footing.is_down) {
        away = unit_or_zero_in_space({away.x, std::abs(away.y) + kLift, away.z});
    }
    const Vec3 axis = random_axis(random);
    stage.toss(index, away * push * random.between(0.7, 1.1), axis * push * kSpinPerSpeed);
}

/// The share of the piece that is within `radius` metres of the point.
double share_within(const Piece& piece, Vec2 point, double radius) {
    const Vec2 centre = piece.placement.unapply(point);
    const double pixels = radius / glm::length(piece.placement.top.x_axis);
    double area = 0;
    for (const Run& run : piece.shape->solid) {
        const double half =
            std::sqrt(std::max(0.0, pixels * pixels - std::pow(run.y + 0.5 - centre.y, 2)));
        area += std::max(0.0, std::min<double>(run.x1, centre.x + half) -
                                  std::max<double>(run.x0, centre.x - half));
    }
    return area / static_cast<double>(piece.shape->moments.area);
}

/// The blast's wave, as a hammer. It is slower than the push, which the shards also get afterward.
Vec2 wave_on(const Piece& piece, Vec2 centre, double push) {
    constexpr double kWaveShare = 0.6;
    return unit_or_zero(piece.motion.position - centre) * kWaveShare * push;
}

void shatter_by_blast(Stage& stage, std::size_t index, Vec2 centre, double push) {
    const Piece& piece = stage.pieces()[index];
    shatter(stage, stage.nearest_hit(index, centre), 1,
            Settings{{Setting::Burst, 0}}.over(
                incidental_settings(stage, piece, wave_on(piece, centre, push))),
            push);
}

/// It knocks out what it pushes hard enough, and strains the rest as a blow does.
void blast_structure(Stage& stage, std::size_t index, const BlastAction& action, double distance,
                     Analyst& analyst) {
    const Piece& piece = stage.pieces()[index];
    const Object& object = stage.object_of(piece);
    const double push = push_at(action, distance);
    const double crater =
        action.radius * (1 - kBlastShareOfToughness *
                                 object.material().toughness_with(stage.settings()) / action.force);
    const bool bites = crater > distance;
    if (bites && share_within(piece, action.centre, crater) > kShareThatShatters) {
        shatter_by_blast(stage, index, action.centre, push);
        return;
    }
    // What it reaches is pushed with a third of the nearest push, on average.
    const double mass =
        object.mass_of(*piece.shape) * share_within(piece, action.centre, action.radius);
    const Vec2 nearest = piece.placement(centre_of(stage.nearest_hit(index, action.centre).pixel));
    const Blow blow{
        .point = bites ? action.centre : nearest,
        .way = unit_or_zero((distance > action.radius / 10 ? nearest : piece.motion.position) -
                            action.centre),
        .speed = push / 3,
        .energy = mass * std::pow(push / 3, 2) / 2,
        .hammer_size = action.radius,
        .crater = bites ? crater : 0};
    if (!may_harm(stage, piece, blow)) {
        return;
    }
    if (Harm harm = harm_of(stage, index, blow, analyst); harm.shatters) {
        shatter_by_blast(stage, index, action.centre, push);
    } else {
        inflict(stage, index, std::move(harm), push, wave_on(piece, action.centre, push));
    }
}

void break_within(Stage& stage, const BlastAction& action) {
    const bool has_stress = stage.settings()[Setting::Stress] != 0;
    const double least_push = kBlastBreakSpeed * std::sqrt(stage.settings()[Setting::Strength]);
    std::vector<std::pair<double, int>> in_reach;
    for (std::size_t index = 0; index < stage.pieces().size(); ++index) {
        const std::optional<double> distance = distance_within(stage, index, action);
        if (!distance || push_at(action, *distance) <= least_push) {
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
    Analyst analyst(stage);
    for (const auto& [distance, id] : in_reach) {
        const std::size_t index = stage.index_of(id);
        if (has_stress && is_structure(stage, stage.pieces()[index])) {
            blast_structure(stage, index, action, distance, analyst);
        } else {
            shatter_by_blast(stage, index, action.centre, push_at(action, distance));
        }
    }
}

/// With `stress`, only the part that the blast reaches is pushed, and must move all the rest.
void push_structure(Stage& stage, std::size_t index, const BlastAction& action, double push) {
    const Piece& piece = stage.pieces()[index];
    const Object& object = stage.object_of(piece);
    const Motion& motion = piece.motion;
    const double share = share_within(piece, action.centre, action.radius);
    const Vec2 point =
        glm::mix(piece.placement(centre_of(stage.nearest_hit(index, action.centre).pixel)),
                 motion.position, std::sqrt(share));
    const Vec2 gain = unit_or_zero(point - action.centre) * push * share;
    stage.set_velocity(index, motion.velocity + gain,
                       motion.spin + cross(point - motion.position, gain) *
                                         object.mass_of(*piece.shape) /
                                         object.inertia_of(*piece.shape));
}

void throw_outward(Stage& stage, std::size_t index, const BlastAction& action, double push) {
    const Piece& piece = stage.pieces()[index];
    if (piece.loose) {
        scatter_plate(stage, index, action.centre, push);
        return;
    }
    if ((piece.pinned && (piece.depth == 0 || piece.is_slab)) ||
        stage.object_of(piece).charge.fuse > 0) {
        return;
    }
    stage.set_pinned(index, false);
    if (stage.settings()[Setting::Stress] != 0 && length_of(stage, piece) > action.radius) {
        push_structure(stage, index, action, push);
    } else {
        stage.set_velocity(
            index,
            piece.motion.velocity + unit_or_zero(piece.motion.position - action.centre) * push,
            piece.motion.spin + Random(piece.id).between(-push, push) / 2);
    }
}

}  // namespace

void blast(Stage& stage, const BlastAction& action) {
    stage.announce(
        {Event::Kind::Blast, 0, action.centre, &material_at(0), action.radius, action.force});
    sound_blast(stage, action);
    stage.add_scorch(
        {action.centre, action.radius * std::min(1.0, action.force / BlastAction().force)});
    break_within(stage, action);
    for (std::size_t index = 0; index < stage.pieces().size(); ++index) {
        if (const std::optional<double> distance = distance_within(stage, index, action)) {
            throw_outward(stage, index, action, push_at(action, *distance));
        }
    }
}

}  // namespace shatterbox
