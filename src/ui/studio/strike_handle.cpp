#include "ui/studio/strike_handle.hpp"

#include <fmt/core.h>

#include "record/picture_clip.hpp"
#include "record/storyboard.hpp"
#include "record/strike_edits.hpp"
#include "ui/studio/layer_handle.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/imgui_versions.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

constexpr float kSightEms = 0.75F;

void draw_sight(Vec2 centre, bool selected) {
    const double radius = em(selected ? kSightEms : 0.5F);
    draw_marked_lines({circle_about(centre, radius)}, Affine());
    if (selected) {
        draw_handle(centre);
        name_area("Sight", Bounds{centre, centre}.grown(radius));
    }
}

/// A circle for the strike's reach, and a figure for its power, if it has less than all.
void draw_target(const Settings& settings, const FramePointer& pointer, Vec2 point, bool selected,
                 bool for_aiming) {
    const std::optional<Vec2> centre = pointer.on_screen(point);
    if (!centre) {
        return;
    }
    const Rgba colour = selected ? kAccent : kText;
    const double reach = settings[Setting::Reach];
    if (reach != kAutomatic) {
        pointer.draw_in_plane(circle_about(point, reach), colour);
    }
    if (const double power = settings[Setting::Power]; power < 1) {
        draw_label(fmt::format("{:.0f}%", 100 * power), *centre + Vec2(em(1.4F), em(-1.8F)),
                   colour);
    }
    if (for_aiming || reach == kAutomatic) {
        draw_sight(*centre, selected);
    }
}

/// The strike whose sight is under the mouse, or else the selected one.
std::size_t strike_at(const Director& director, const FramePointer& pointer) {
    std::size_t nearest = director.strike;
    double least = em(kSightEms);
    for (std::size_t i = 0; i < director.scene().actions.size(); ++i) {
        const auto* strike = std::get_if<ShatterAction>(&director.scene().actions[i].action);
        if (const std::optional<Vec2> sight =
                strike != nullptr ? pointer.on_screen(strike->point) : std::nullopt) {
            const double distance = glm::distance(*sight, pointer.mouse);
            if (distance < least || (distance == least && i == director.strike)) {
                nearest = i;
                least = distance;
            }
        }
    }
    return nearest;
}

/// The selected strike, unless the mouse is over another layer that breaks. Then it is that one's
/// last.
std::size_t strike_on_layer_under(const Director& director, const FramePointer& pointer) {
    const Scene& scene = director.scene();
    const std::optional<std::size_t> layer = layer_under(director, pointer, LayerRole::Breaks);
    std::size_t strike = director.strike;
    for (std::size_t i = 0;
         layer != layer_struck_by(scene, director.strike) && i < scene.actions.size(); ++i) {
        strike = layer_struck_by(scene, i) == layer ? i : strike;
    }
    return strike;
}

}  // namespace

void draw_ghost(const Director& director, const ToolContext& context, const FramePointer& pointer) {
    constexpr int kTiles = 8;  // Each way. ImGui draws each without perspective.
    const TickSnapshot* snapshot = director.snapshot_of(director.frame());
    if (!director.has_composition() || director.strike >= director.scene().actions.size() ||
        (snapshot != nullptr && snapshot->tick() <= 0)) {
        return;
    }
    const SceneObject& picture =
        director.scene().objects[layer_struck_by(director.scene(), director.strike)];
    const ImTextureID texture =
        texture_id(context.thumbnail(picture.picture(director.scene().settings)));
    for (int tile = 0; tile < kTiles * kTiles; ++tile) {
        const Pixel corner(tile % kTiles, tile / kTiles);
        std::vector<ImVec2> places;
        std::vector<ImVec2> shares;
        for (const Vec2 node : box_ring(corner, corner + 1)) {
            const Vec2 share = node / double{kTiles};
            if (const std::optional<Vec2> place =
                    pointer.on_screen(picture.placement()(share * Vec2(picture.sprite->size())))) {
                places.push_back(to_imgui(*place));
                shares.push_back(to_imgui(share));
            }
        }
        if (places.size() == 4) {
            ImGui::GetBackgroundDrawList()->AddImageQuad(texture, places[0], places[1], places[2],
                                                         places[3], shares[0], shares[1], shares[2],
                                                         shares[3], to_imgui({255, 255, 255, 40}));
        }
    }
}

void draw_targets(const Director& director, const FramePointer& pointer, bool for_aiming) {
    for (std::size_t i = 0; i < director.scene().actions.size(); ++i) {
        if (!director.has_composition() && i != director.strike) {
            continue;
        }
        Action action = director.scene().actions[i].action;
        const bool sweeps =
            is_one_of<CrumbleAction>(action) && director.scene().settings[Setting::FragSide] != 0;
        if (const Vec2* point = point_of(action); point != nullptr && !sweeps) {
            draw_target(settings_of_strike(director.scene(), i).value_or(Settings()), pointer,
                        *point, i == director.strike, for_aiming);
        }
    }
}

void StrikeHandle::use(Director& director, const FramePointer& pointer) {
    const bool adds = pointer.is_click && ImGui::GetIO().KeyShift;
    // A click on another strike's sight only selects it, until the mouse is dragged.
    if (pointer.is_click) {
        const std::size_t pointed_at = adds ? director.strike : strike_at(director, pointer);
        only_selects_ = std::exchange(director.strike, pointed_at) != pointed_at;
        if (!only_selects_) {
            director.strike = strike_on_layer_under(director, pointer);
        }
    }
    only_selects_ = only_selects_ && !ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    const std::optional<Vec2> point = pointer.point();
    if (!pointer.is_held || !point) {
        return;
    }
    if (adds && *director.shot().effect == Effect::Shatter) {
        const double tick = director.schedule().moment_at(director.seconds()).tick;
        director.revise(
            with_new_strike(director.scene(), director.strike, static_cast<int>(tick), *point));
    } else if (!only_selects_) {
        director.revise(with_aim(director.scene(), director.strike, *point));
    }
}

}  // namespace shatterbox
