#include "record/storyboard.hpp"

#include <algorithm>

#include "formats/preset_file.hpp"
#include "play/sliders.hpp"
#include "record/clip_format.hpp"
#include "record/picture_clip.hpp"

namespace shatterbox {
namespace {

constexpr std::array kSettingsOfThePicture{Setting::Cutout, Setting::CutHoles};

/// Each strike is aimed at the picture, so that it cannot miss.
void follow_effect(Scene& scene) {
    const SceneObject& picture = scene.objects.front();
    const bool crumbles = *scene.shot.effect == Effect::Crumble;
    scene.actions.resize(crumbles ? 1 : scene.actions.size());
    for (TimedAction& timed : scene.actions) {
        const Vec2* aim = point_of(timed.action);
        const std::optional<Vec2> point = aim != nullptr ? std::optional(*aim) : std::nullopt;
        const Vec2 middle = picture.placement()(centre_of(picture.sprite->size() / 2));
        timed.action = crumbles ? Action(CrumbleAction{point, picture.name})
                                : ShatterAction{point.value_or(middle),
                                                static_cast<int>(*scene.shot.depth),
                                                {},
                                                picture.name};
    }
}

/// The window has one control for the format.
void settle_format(Shot& shot) {
    if (shot.sheet.given()) {
        shot.format = format_of(shot);
        shot.sheet.reset();
    }
}

/// Gives the script that breaks each subject as the scene's shot says.
std::vector<TimedAction> script_for_subjects(const Scene& scene) {
    constexpr std::size_t kMostSubjects = 20;  // Each may become hundreds of shards.
    std::vector<TimedAction> script;
    for (const SceneObject& subject : subjects_of(scene)) {
        if (script.size() < kMostSubjects) {
            script.push_back(
                {0, *scene.shot.effect == Effect::Crumble
                        ? Action(CrumbleAction{.object = subject.name})
                        : ShatterAction{.point = subject.centre, .object = subject.name}});
        }
    }
    return script;
}

Scene with_preset_for_scene(Scene scene, Preset preset) {
    const bool has_own_script =
        scene.level || (!scene.actions.empty() && scene.actions != script_for_subjects(scene));
    if (preset.shot != Shot()) {
        // These two say what is played, and all the rest how it is filmed.
        const Shot old = std::exchange(scene.shot, {});
        scene.shot.cues = old.cues;
        scene.shot.solution = old.solution;
        // What hangs or stands in a room needs the room.
        scene.shot.background = old.background;
        preset.shot.background.reset();
    }
    // A frame that is cut to one picture would leave most of a scene out.
    if (*preset.shot.fit == Fit::Cover || *preset.shot.fit == Fit::Native) {
        preset.shot.fit.reset();
    }
    // A scene may never come to rest, so its length cannot be found from its end.
    if (*preset.shot.seconds == kAutomatic) {
        preset.shot.seconds = Shot().seconds;
    }
    if (*preset.shot.speed == kAutomatic) {
        preset.shot.speed = Shot().speed;
    }
    if (preset.shot.size->percent > 0) {
        preset.shot.size.reset();
    }
    scene = with_changes(std::move(scene), preset);
    if (!has_own_script && preset.shot.effect.given()) {
        scene.actions = script_for_subjects(scene);
    }
    return scene;
}

}  // namespace

Take take_of_scene(Scene scene, const Settings& flags) {
    const Shot& shot = scene.shot;
    scene.has_walls = scene.has_walls || *shot.floor;
    if ((shot.effect.given() || shot.at.given() || shot.depth.given()) && scene.actions.empty() &&
        !scene.objects.empty() && !scene.level) {
        scene.actions = script_of_shot(scene, flags);
    }
    if (!*shot.solution || !scene.level || scene.level->solution.empty()) {
        return {std::move(scene), flags};
    }
    scene.shot.solution.reset();
    Session attempt(with_solution(std::move(scene), {}), flags);
    play_to_verdict(attempt);
    return {attempt.as_replay()};
}

Scene studio_scene(std::shared_ptr<const Sprite> sprite, const Preset& preset,
                   std::shared_ptr<const Sprite> crack_map) {
    Preset full{preset.settings.over({}), preset.shot.over(picture_defaults().shot)};
    settle_format(full.shot);
    const PixelBox image{{0, 0}, sprite->size()};
    if (!std::ranges::all_of(*full.shot.at, [&](Pixel at) { return image.contains(at); })) {
        full.shot.at.reset();
    }
    Scene scene = scene_of_picture(std::move(sprite), full, std::move(crack_map));
    scene.actions.resize(scene.shot.at->empty() ? 1 : scene.actions.size());
    scene.shot.at.reset();
    scene.in_studio = true;
    follow_effect(scene);
    return scene;
}

bool is_lone_picture(const Scene& scene) {
    if (scene.objects.size() != 1 || scene.actions.empty() || !scene.shot.cues->empty() ||
        scene.is_replay || scene.level ||
        !std::ranges::all_of(scene.actions, is_one_of<ShatterAction, CrumbleAction>,
                             &TimedAction::action)) {
        return false;
    }
    constexpr double kRounding = 1e-6;
    Scene staged = scene;
    stage_picture(staged);
    return glm::distance(staged.arena, scene.arena) < kRounding &&
           glm::distance(staged.objects[0].centre, scene.objects[0].centre) < kRounding;
}

std::vector<SceneObject> subjects_of(const Scene& scene) {
    std::vector<SceneObject> own = scene.objects;
    std::erase_if(own, [](const SceneObject& object) { return object.sprite->is_builtin(); });
    return own.empty() ? scene.objects : own;
}

Scene with_preset(Scene scene, const Preset& preset) {
    if (!is_lone_picture(scene)) {
        return with_preset_for_scene(std::move(scene), preset);
    }
    const SceneObject& picture = scene.objects.front();
    Preset next = preset;
    if (preset.shot == Shot()) {
        next.shot = scene.shot;
    }
    for (const Setting setting : kSettingsOfThePicture) {
        if (scene.settings.has(setting)) {
            next.settings.set(setting, scene.settings[setting]);
        }
    }
    if (const Vec2* point = point_of(scene.actions.front().action);
        point != nullptr && !next.shot.at.given()) {
        next.shot.at = std::vector{pixel_at(picture.placement().unapply(*point))};
    }
    return studio_scene(picture.sprite, next, picture.crack_map);
}

Scene with_changes(Scene scene, const Preset& changes) {
    const bool is_lone = is_lone_picture(scene);
    Shot shot = changes.over({scene.settings, scene.shot}).shot;
    settle_format(shot);
    scene.shot = std::move(shot);
    write_in(changes.settings, scene);
    if (is_lone) {
        follow_effect(scene);
        stage_picture(scene);
    } else if (changes.shot.floor.given()) {
        scene.has_walls = *changes.shot.floor;
    }
    return scene;
}

Scene with_picture(Scene scene, std::shared_ptr<const Sprite> sprite) {
    Preset preset = is_lone_picture(scene) ? Preset{scene.settings, std::move(scene.shot)}
                                           : load_preset(kStingPreset);
    for (const Setting setting : kSettingsOfThePicture) {
        preset.settings.set(setting, kUnset);
    }
    return studio_scene(std::move(sprite), preset);
}

Scene with_background(Scene scene, std::shared_ptr<const Sprite> picture) {
    Preset changes;
    changes.shot.background =
        Backdrop{Backdrop::Kind::Picture, {}, picture->source(), std::move(picture)};
    return with_changes(std::move(scene), changes);
}

Scene with_crack_map(Scene scene, std::shared_ptr<const Sprite> map) {
    scene.objects.front().crack_map = std::move(map);
    return scene;
}

Scene with_aim(Scene scene, std::size_t index, Vec2 point) {
    Action& action = scene.actions[index].action;
    const SceneObject& picture = scene.objects.front();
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
    TimedAction moved = std::move(scene.actions[index]);
    moved.tick = std::clamp(tick, 0, kMaxTicks);
    scene.actions.erase(scene.actions.begin() + static_cast<std::ptrdiff_t>(index));
    const auto place = std::ranges::upper_bound(scene.actions, moved.tick, {}, &TimedAction::tick);
    index = place - scene.actions.begin();
    scene.actions.insert(place, std::move(moved));
    return scene;
}

Scene with_new_strike(Scene scene, std::size_t& index, int tick, Vec2 point) {
    index = scene.actions.size();
    scene.actions.push_back(scene.actions.front());
    return with_strike_at(with_aim(std::move(scene), index, point), index, tick);
}

Scene without_strike(Scene scene, std::size_t index) {
    scene.actions.erase(scene.actions.begin() + static_cast<std::ptrdiff_t>(index));
    return scene;
}

}  // namespace shatterbox
