#include "record/storyboard.hpp"

#include <algorithm>
#include <set>

#include "formats/preset_file.hpp"
#include "play/blows.hpp"
#include "play/sliders.hpp"
#include "record/build_up.hpp"
#include "record/clip_format.hpp"
#include "record/framing.hpp"
#include "record/layers.hpp"
#include "record/picture_clip.hpp"
#include "record/played_scene.hpp"

namespace shatterbox {
namespace {

constexpr std::array kSettingsOfThePicture{Setting::Cutout, Setting::CutHoles};

/// Each strike is aimed at the picture, so that it cannot miss.
void follow_effect(Scene& scene) {
    const bool crumbles = *scene.shot.effect == Effect::Crumble;
    std::vector<TimedAction> actions;
    std::set<std::size_t> struck;
    for (std::size_t index = 0; index < scene.actions.size(); ++index) {
        const std::size_t layer = layer_struck_by(scene, index);
        if (!struck.insert(layer).second && crumbles) {
            continue;
        }
        Action& old = scene.actions[index].action;
        Action action = break_of(scene.objects[layer], scene.shot);
        if (const Vec2* aim = point_of(old); aim != nullptr && crumbles) {
            std::get<CrumbleAction>(action).point = *aim;
        } else if (aim != nullptr) {
            std::get<ShatterAction>(action).point = *aim;
        }
        if (const auto* strike = std::get_if<ShatterAction>(&old); strike != nullptr && !crumbles) {
            std::get<ShatterAction>(action).settings = strike->settings;
        }
        actions.push_back({scene.actions[index].tick, std::move(action)});
    }
    scene.actions = std::move(actions);
}

/// The scene, with the hits of its shot as its strikes. Its slow motion waits for the last.
Scene with_hits_struck(Scene scene) {
    if (*scene.shot.hits > 1) {
        const int ticks = build_up_ticks(scene);
        delay_ramp(scene.shot, ticks);
        delay_camera(scene.shot, ticks);
    }
    scene.shot.hits = Shot().hits;
    scene.shot.at.reset();
    return scene;
}

/// A strike that the frame has come too near, or has left out, since the composition was as `old`
/// takes the place that it had in what was framed. The two have the same actions.
void keep_strikes_framed(Scene& scene, const Scene& old) {
    constexpr double kEdge = 0.4;  // From the middle, as a share of what is framed.
    for (std::size_t index = 0; index < scene.actions.size(); ++index) {
        auto* strike = std::get_if<ShatterAction>(&scene.actions[index].action);
        const auto* was = std::get_if<ShatterAction>(&old.actions[index].action);
        if (strike == nullptr || was == nullptr) {
            continue;
        }
        const SceneObject& picture = scene.objects[layer_struck_by(scene, index)];
        const SceneObject& old_picture = old.objects[layer_struck_by(old, index)];
        const auto share_of = [](Vec2 pixel, const PixelBox& box) {
            return (pixel - Vec2(box.min)) / Vec2(box.size()) - 0.5;
        };
        const PixelBox box = framed_box(picture, {scene});
        const Vec2 before =
            share_of(old_picture.placement().unapply(was->point), framed_box(old_picture, {old}));
        const Vec2 now = share_of(picture.placement().unapply(strike->point), box);
        if (glm::any(glm::greaterThan(glm::abs(now), glm::max(glm::abs(before) + 0.01, kEdge)))) {
            strike->point = picture.placement()(
                centre_of(box.min + pixel_at((0.5 + before) * Vec2(box.size()))));
        }
    }
}

/// The scene with the strikes of another lone picture, if those make holes or build up.
Scene with_blows_of(Scene scene, const Scene& other) {
    const auto is_whole = [&](const TimedAction& timed) {
        const auto* strike = std::get_if<ShatterAction>(&timed.action);
        return strike == nullptr || is_whole_blow(strike->settings.over(other.settings));
    };
    if (!is_lone_picture(other) || std::ranges::all_of(other.actions, is_whole)) {
        return scene;
    }
    const SceneObject& from = other.objects.front();
    const SceneObject& to = scene.objects.front();
    const Vec2 stretch = Vec2(to.sprite->size()) / Vec2(from.sprite->size());
    scene.actions = other.actions;
    for (TimedAction& timed : scene.actions) {
        if (Vec2* point = point_of(timed.action)) {
            *point =
                to.placement()(centre_of(pixel_at(from.placement().unapply(*point) * stretch)));
        }
    }
    keep_strikes_framed(scene, other);
    follow_effect(scene);
    return scene;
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
    preset.shot.pane.reset();  // Only a composition can have these.
    preset.shot.fill.reset();
    preset.shot.hits = Shot().hits;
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

bool is_only_struck(const Scene& scene) {
    return !scene.actions.empty() && scene.shot.cues->empty() && !scene.is_replay && !scene.level &&
           std::ranges::all_of(scene.actions, is_one_of<ShatterAction, CrumbleAction>,
                               &TimedAction::action);
}

/// The preset, with what a composition keeps of its own.
Preset adapted(const Scene& scene, Preset preset) {
    if (preset.shot == Shot()) {
        preset.shot = scene.shot;
    }
    for (const Setting setting : kSettingsOfThePicture) {
        if (scene.settings.has(setting)) {
            preset.settings.set(setting, scene.settings[setting]);
        }
    }
    // A stinger is clear at both ends, and what a picture fell away to is no backdrop for a logo.
    const bool wants_clear =
        *preset.shot.assemble ||
        (preset.shot.background->transparent() && *preset.shot.fit != Fit::Cover &&
         (*scene.shot.fit == Fit::Cover || covers_frame({scene})));
    if (scene.shot.background->picture && !preset.shot.background->picture && !wants_clear) {
        preset.shot.background = scene.shot.background;
    }
    if (!preset.shot.text_height.given()) {
        preset.shot.text_height = scene.shot.text_height;
    }
    const SceneObject& picture = first_to_break(scene);
    std::optional<Pixel> aim;
    for (TimedAction timed : scene.actions) {
        // Where the picture breaks is where its last strike is.
        if (const Vec2* point = point_of(timed.action);
            point != nullptr && target_of(timed.action).value_or(picture.name) == picture.name) {
            aim = pixel_at(picture.placement().unapply(*point));
        }
    }
    if (aim && !preset.shot.at.given()) {
        preset.shot.at = std::vector{*aim};
    }
    return preset;
}

/// With no shot of its own, the preset leaves the strikes as they are.
Scene with_preset_for_layers(Scene scene, const Preset& preset) {
    const Preset next = adapted(scene, preset);
    const Shot old = scene.shot;
    scene.settings = next.settings.over({});
    if (preset.shot == Shot()) {
        return scene;
    }
    scene.shot = {};
    scene.shot.zoom = old.zoom;
    scene.shot.offset = old.offset;
    scene.use({{}, next.shot.over(picture_defaults().shot)});
    if (scene.shot.size->percent > 0) {
        scene.shot.size = old.size;
    }
    settle_format(scene.shot);
    hide_wires(scene.shot);
    scene.has_walls = needs_walls(scene.shot);
    scene.actions = script_of_shot(scene);
    return with_hits_struck(std::move(scene));
}

}  // namespace

Take take_of_scene(Scene scene, const Settings& flags) {
    const Shot& shot = scene.shot;
    scene.has_walls = scene.has_walls || *shot.floor;
    if ((shot.effect.given() || shot.at.given() || shot.depth.given() || shot.hits.given()) &&
        scene.actions.empty() && !scene.objects.empty() && !scene.level) {
        scene.actions = script_of_shot(scene, flags);
        scene = *shot.hits > 1 ? with_hits_struck(scene) : scene;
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
    Preset full{preset.settings.over({}), preset.shot.over(picture_defaults(*sprite).shot)};
    settle_format(full.shot);
    const PixelBox image{{0, 0}, sprite->size()};
    if (!std::ranges::all_of(*full.shot.at, [&](Pixel at) { return image.contains(at); })) {
        full.shot.at.reset();
    }
    Scene scene = scene_of_picture(std::move(sprite), full, std::move(crack_map));
    scene.actions.resize(scene.shot.at->empty() && *scene.shot.hits == 1 ? 1
                                                                         : scene.actions.size());
    scene = with_hits_struck(std::move(scene));
    scene.in_studio = true;
    follow_effect(scene);
    return scene;
}

bool is_lone_picture(const Scene& scene) {
    if (scene.objects.size() != 1 || scene.is_layered || !is_only_struck(scene)) {
        return false;
    }
    constexpr double kRounding = 1e-6;
    Scene staged = scene;
    stage_picture(staged);
    return glm::distance(staged.arena, scene.arena) < kRounding &&
           glm::distance(staged.objects[0].centre, scene.objects[0].centre) < kRounding;
}

bool is_composition(const Scene& scene) {
    return scene.is_layered ? !scene.objects.empty() && is_only_struck(scene)
                            : is_lone_picture(scene);
}

std::size_t layer_struck_by(const Scene& scene, std::size_t index) {
    const std::string name =
        target_of(scene.actions[index].action).value_or(first_to_break(scene).name);
    const auto found = std::ranges::find(scene.objects, name, &SceneObject::name);
    return found != scene.objects.end() ? found - scene.objects.begin() : 0;
}

std::vector<SceneObject> subjects_of(const Scene& scene) {
    if (scene.is_layered && !scene.objects.empty()) {
        return {first_to_break(scene)};
    }
    std::vector<SceneObject> own = scene.objects;
    std::erase_if(own, [](const SceneObject& object) { return object.sprite->is_builtin(); });
    return own.empty() ? scene.objects : own;
}

Scene with_preset(Scene scene, const Preset& preset) {
    if (!is_composition(scene)) {
        return with_preset_for_scene(std::move(scene), preset);
    }
    if (scene.is_layered) {
        return with_preset_for_layers(std::move(scene), preset);
    }
    const SceneObject& picture = scene.objects.front();
    Scene fresh = studio_scene(picture.sprite, adapted(scene, preset), picture.crack_map);
    return preset.shot == Shot() ? with_blows_of(std::move(fresh), scene) : fresh;
}

Scene with_changes(Scene scene, const Preset& changes) {
    const bool is_composed = is_composition(scene);
    Shot shot = changes.over({scene.settings, scene.shot}).shot;
    settle_format(shot);
    const Shot old_shot = std::exchange(scene.shot, std::move(shot));
    if (!is_composed) {
        write_in(changes.settings, scene);
        scene.has_walls = changes.shot.floor.given() ? *changes.shot.floor : scene.has_walls;
        return scene;
    }
    const int build_up = build_up_ticks(scene);
    yield_strikes_to(changes.settings, scene);
    write_in(changes.settings, scene);
    follow_effect(scene);
    Scene old = scene;
    old.shot = old_shot;
    if (scene.is_layered) {
        scene.has_walls = needs_walls(scene.shot);
    } else {
        stage_picture(scene);
    }
    if (changes.shot.size.given() || changes.shot.fit.given() || changes.shot.pane.given()) {
        keep_strikes_framed(scene, old);
    }
    return with_ramp_in_step(std::move(scene), build_up);
}

Scene with_picture(Scene scene, std::shared_ptr<const Sprite> sprite) {
    if (scene.is_layered && is_composition(scene)) {
        const std::size_t index = &first_to_break(scene) - scene.objects.data();
        return with_layer_picture(std::move(scene), index, std::move(sprite));
    }
    Preset preset =
        is_lone_picture(scene) ? Preset{scene.settings, scene.shot} : load_preset(kStingPreset);
    for (const Setting setting : kSettingsOfThePicture) {
        preset.settings.set(setting, kUnset);
    }
    return with_blows_of(studio_scene(std::move(sprite), preset), scene);
}

Scene with_background(Scene scene, std::shared_ptr<const Sprite> picture) {
    Preset changes;
    changes.shot.background =
        Backdrop{Backdrop::Kind::Picture, {}, picture->source(), std::move(picture)};
    return with_changes(std::move(scene), changes);
}

Scene with_crack_map(Scene scene, std::shared_ptr<const Sprite> map) {
    scene.objects[&first_to_break(scene) - scene.objects.data()].crack_map = std::move(map);
    return scene;
}

Scene with_ramp_in_step(Scene scene, int build_up) {
    if (const int moved = build_up_ticks(scene) - build_up; moved != 0 && is_composition(scene)) {
        delay_ramp(scene.shot, moved);
        delay_camera(scene.shot, moved);
    }
    return scene;
}

}  // namespace shatterbox
