#include "record/futile_script.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "record/played_scene.hpp"
#include "scene/material.hpp"

namespace shatterbox {
namespace {

bool is_solid_at(const SceneObject& object, Vec2 point, const Settings& settings) {
    const std::shared_ptr<const Sprite> shown = object.picture(settings);
    const Pixel pixel = pixel_at(object.placement().unapply(point));
    return PixelBox{{0, 0}, shown->size()}.contains(pixel) &&
           shown->image().row(pixel.y)[pixel.x].a >=
               shown->usable_alpha_threshold(settings.whole(Setting::AlphaThreshold));
}

/// What a strike or a crumble is aimed at. A name outranks the point.
struct Aim {
    std::optional<std::string> name;
    Vec2 point{};
};

/// An object that is not pinned may have moved anywhere by a later tick.
bool may_meet(const Aim& aim, int tick, const SceneObject& object, const Settings& settings) {
    if (aim.name) {
        return *aim.name == object.name;
    }
    return (tick > 0 && !object.pinned && !object.anchored) ||
           is_solid_at(object, aim.point, settings);
}

/// Nothing if the action may break something.
std::optional<std::string> futility_of(const TimedAction& timed, const Scene& scene,
                                       const SettingLayers& layers) {
    const auto* strike = std::get_if<ShatterAction>(&timed.action);
    const auto* crumble = std::get_if<CrumbleAction>(&timed.action);
    if (strike == nullptr && crumble == nullptr) {
        return std::nullopt;
    }
    if (strike != nullptr && layers.with(strike->settings)[Setting::Power] == 0) {
        return "a strike with a power of 0 does no harm; raise the power";
    }
    const Aim aim = strike != nullptr
                        ? Aim{strike->object, strike->point}
                        : Aim{crumble->object, crumble->point.value_or(scene.arena / 2.0)};
    const Settings settings = layers.with({});
    std::string cause = "the strike misses; aim it at a solid part of a picture";
    for (const SceneObject& object : scene.objects) {
        if (may_meet(aim, timed.tick, object, settings)) {
            const Material& material = material_at(object.material_with(settings));
            if (material.breakable) {
                return std::nullopt;
            }
            cause = fmt::format("{} does not break; choose another material, such as stone",
                                material.name);
        }
    }
    return cause;
}

}  // namespace

std::optional<std::string> why_nothing_breaks(const Take& take) {
    if (take.scene.is_replay || take.settings()[Setting::PlayOnStart] != 0) {
        return std::nullopt;
    }
    const Scene scene = scene_as_played(take, SheetDetail::Rough);
    const SettingLayers layers{.scripted = scene.settings.over({}),
                               .overrides = take.flags.over({})};
    std::optional<std::string> note;
    for (const TimedAction& timed : scene.actions) {
        const std::optional<std::string> cause = futility_of(timed, scene, layers);
        if (!cause) {
            return std::nullopt;
        }
        note = note.value_or("nothing can break in this clip, because " + *cause);
    }
    return note;
}

}  // namespace shatterbox
