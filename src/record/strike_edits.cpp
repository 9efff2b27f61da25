#include "record/strike_edits.hpp"

#include <algorithm>

#include "play/blows.hpp"
#include "record/build_up.hpp"
#include "record/picture_clip.hpp"
#include "record/storyboard.hpp"

namespace shatterbox {
namespace {

/// Gives its index.
std::size_t insert_in_time(Scene& scene, TimedAction timed) {
    timed.tick = std::clamp(timed.tick, 0, kMaxTicks);
    const auto place = std::ranges::upper_bound(scene.actions, timed.tick, {}, &TimedAction::tick);
    const std::size_t index = place - scene.actions.begin();
    scene.actions.insert(place, std::move(timed));
    return index;
}

}  // namespace

Scene with_aim(Scene scene, std::size_t index, Vec2 point) {
    Action& action = scene.actions[index].action;
    const SceneObject& picture = scene.objects[layer_struck_by(scene, index)];
    // On the picture, or it would be lost when that is staged again.
    const Pixel pixel = glm::clamp(pixel_at(picture.placement().unapply(point)), Pixel(0),
                                   picture.sprite->size() - 1);
    const Vec2 aim = picture.placement()(centre_of(pixel));
    if (auto* strike = std::get_if<ShatterAction>(&action)) {
        strike->point = aim;
    } else if (scene.settings[Setting::FragSide] == 0) {
        std::get<CrumbleAction>(action).point = aim;
    } else {
        const Vec2 way = (aim - picture.centre) / picture.size();
        const std::array nearness{-way.x, way.x, way.y, -way.y};  // As the setting has the sides.
        scene.settings.set(
            Setting::FragSide,
            static_cast<double>(std::ranges::max_element(nearness) - nearness.begin() + 1));
    }
    return scene;
}

Scene with_strike_at(Scene scene, std::size_t& index, int tick) {
    const int build_up = build_up_ticks(scene);
    TimedAction moved = std::move(scene.actions[index]);
    scene.actions.erase(scene.actions.begin() + static_cast<std::ptrdiff_t>(index));
    index = insert_in_time(scene, {tick, std::move(moved.action)});
    return with_ramp_in_step(std::move(scene), build_up);
}

Scene with_new_strike(Scene scene, std::size_t& index, int tick, Vec2 point) {
    const int build_up = build_up_ticks(scene);
    index = insert_in_time(scene, {tick, scene.actions[index].action});
    return with_ramp_in_step(with_aim(std::move(scene), index, point), build_up);
}

bool can_lose_strike(const Scene& scene, std::size_t index) {
    return std::ranges::count_if(scene.actions, [&](const TimedAction& timed) {
               return !scene.is_layered ||
                      target_of(timed.action) == target_of(scene.actions[index].action);
           }) > 1;
}

Scene without_strike(Scene scene, std::size_t index) {
    const int build_up = build_up_ticks(scene);
    scene.actions.erase(scene.actions.begin() + static_cast<std::ptrdiff_t>(index));
    return with_ramp_in_step(std::move(scene), build_up);
}

std::optional<Settings> settings_of_strike(const Scene& scene, std::size_t index) {
    if (index >= scene.actions.size() || !is_one_of<ShatterAction>(scene.actions[index].action)) {
        return std::nullopt;
    }
    SettingLayers layers{.scripted = scene.settings.over({})};
    for (const TimedAction& timed : std::span(scene.actions).first(index)) {
        if (const auto* set = std::get_if<SetAction>(&timed.action)) {
            layers.change(set->rank, set->settings);
        }
    }
    return layers.with(std::get<ShatterAction>(scene.actions[index].action).settings);
}

Scene with_strike_settings(Scene scene, std::size_t index, const Settings& changes) {
    const int build_up = build_up_ticks(scene);
    Settings& own = std::get<ShatterAction>(scene.actions[index].action).settings;
    own = changes.over(own);
    return with_ramp_in_step(std::move(scene), build_up);
}

Scene with_build_up(Scene scene, std::size_t& index) {
    constexpr int kHits = 3;
    const int build_up = build_up_ticks(scene);
    const SceneObject picture = scene.objects[layer_struck_by(scene, index)];
    ShatterAction strike = std::get<ShatterAction>(scene.actions[index].action);
    strike.settings = kCrackBlow.over(strike.settings);
    strike.object = picture.name;
    const int beat = beat_of(scene.settings);
    const std::vector<TimedAction> old = std::exchange(scene.actions, {});
    for (const Pixel pixel : hit_points(picture, {scene}, kHits,
                                        {pixel_at(picture.placement().unapply(strike.point))})) {
        strike.point = picture.placement()(centre_of(pixel));
        index = scene.actions.size();
        scene.actions.push_back({beat * static_cast<int>(index), strike});
    }
    // The other layers break with the last hit.
    for (const TimedAction& timed : old) {
        if (target_of(timed.action).value_or(picture.name) != picture.name) {
            scene.actions.push_back({scene.actions.back().tick, timed.action});
        }
    }
    return with_ramp_in_step(std::move(scene), build_up);
}

}  // namespace shatterbox
