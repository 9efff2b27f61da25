#include "sim/fire.hpp"

#include <algorithm>

#include "sim/explosives.hpp"
#include "sim/shatter.hpp"
#include "sim/spray.hpp"

namespace shatterbox {
namespace {

constexpr double kFlameReach = 0.1;  ///< Metres, beyond what is burning.
constexpr double kWorkPerFlame = 4;  ///< For each piece or rope.
constexpr double kWorkPerRopeTried = 500;

struct Flame {
    Vec2 at{};
    double reach = kFlameReach;
};

/// An ember is a flame at the moment that it leaves its wood. One from an explosive lights that.
std::vector<Flame> ember_flames(Stage& stage) {
    std::vector<Flame> flames;
    for (const Fragment& fragment : stage.fragments().live()) {
        const Object& object = stage.objects()[fragment.object];
        if (fragment.age > 0 || !fragment.type->is_fire || object.frozen) {
            continue;
        }
        light_fuse(stage, fragment.object, kFuseOfFlame);
        if (object.material().nature == Nature::Burns) {
            const double pixels = glm::distance(fragment.mesh->corners(fragment.triangle)[0],
                                                fragment.mesh->centre(fragment.triangle));
            flames.push_back({fragment.motion.position,
                              kFlameReach + pixels * object.definition().metres_per_pixel()});
        }
    }
    return flames;
}

void add_rope_flames(const Stage& stage, std::vector<Flame>& flames) {
    for (const Joint& joint : stage.joints()) {
        const auto& parting = joint.parting;
        if (!parting || !parting->burns) {
            continue;
        }
        const bool just_lit = parting->age <= 1;
        for (const int end : {0, 1}) {
            if (const Polyline half = joint.half(end); !half.empty()) {
                flames.push_back({half.back()});
            } else if (just_lit || !joint.half(end, 1).empty()) {
                // It has just reached what it was tied to, wherever on that the knot was.
                flames.push_back({joint.holds[end].at});
            }
        }
    }
}

std::optional<Hit> touched(Stage& stage, std::size_t index, std::span<const Flame> flames) {
    const Piece& piece = stage.pieces()[index];
    const WorkMeter meter = stage.meter(kCrumbling);
    meter.spend_each(flames.size(), kWorkPerFlame);
    const Bounds box = piece.world_bounds();
    for (const Flame& flame : flames) {
        if (box.grown(flame.reach).overlaps({flame.at, flame.at})) {
            meter.spend_each(piece.shape->solid.size(), kWorkPerRunSearched);
            if (const Hit hit = stage.nearest_hit(index, flame.at);
                glm::distance(piece.placement(centre_of(hit.pixel)), flame.at) < flame.reach) {
                return hit;
            }
        }
    }
    return std::nullopt;
}

void light_ropes(Stage& stage, std::span<const Flame> flames) {
    const WorkMeter meter = stage.meter(kCrumbling);
    meter.spend_each(flames.size() * stage.joints().size(), kWorkPerFlame);
    for (std::size_t index = 0; index < stage.joints().size(); ++index) {
        const Joint& joint = stage.joints()[index];
        // One whose pixel has just burnt away is still there to be lit.
        const bool can_burn = joint.parting
                                  ? joint.parting->age == 0 && !joint.parting->burns
                                  : !joint.broken && traits_of(joint.definition.kind).is_cord;
        const Bounds box = can_burn ? bounds_of(joint.path()) : Bounds();
        for (const Flame& flame : flames) {
            if (!box.grown(flame.reach).overlaps({flame.at, flame.at})) {
                continue;
            }
            meter.spend(kWorkPerRopeTried);
            if (const std::optional<double> share = joint.passing(flame.at, flame.reach)) {
                stage.snap(index, *share, true);
                break;
            }
        }
    }
}

}  // namespace

void spread_fire(Stage& stage, Crumbler& crumbler, const SettingLayers& layers) {
    std::vector<Flame> flames = ember_flames(stage);
    add_rope_flames(stage, flames);
    if (flames.empty()) {
        return;
    }
    light_ropes(stage, flames);
    // From the last, since a balloon's shards take its place in the list.
    for (std::size_t index = stage.pieces().size(); index-- > 0;) {
        const Piece& piece = stage.pieces()[index];
        const Nature nature = stage.object_of(piece).material().nature;
        const bool can_catch =
            nature != Nature::Inert && piece.in_plane() && !crumbler.is_crumbling(piece);
        const std::optional<Hit> hit = can_catch ? touched(stage, index, flames) : std::nullopt;
        if (hit && nature == Nature::Burns) {
            crumbler.start(stage, {index}, piece.placement(centre_of(hit->pixel)),
                           {{Setting::FragmentType, fire_type()}}, layers);
        } else if (hit && nature == Nature::Explodes) {
            light_fuse(stage, piece.object, kFuseOfFlame);
        } else if (hit && piece.is_whole()) {
            shatter(stage, *hit, 1, whole_blow(without_push(stage.settings())));
        }
    }
}

}  // namespace shatterbox
