#include "play/saved_replay.hpp"

#include <utility>

namespace shatterbox {
namespace {

Origin read_only(Origin origin) {
    origin.is_read_only = true;
    return origin;
}

/// What has been built on a replay's stage, with what is left of its script.
Scene built_in(const Session& replay) {
    const SettingLayers& layers = replay.simulation().layers();
    Scene scene;
    scene.arena = replay.scene().arena;
    scene.has_walls = replay.scene().has_walls;
    scene.settings = layers.forced.over(layers.scripted);
    scene.objects = replay.simulation().arrangement();
    for (SceneObject& object : scene.objects) {
        object.centre = within_limits(object.centre);
    }
    scene.joints = replay.simulation().arranged_joints();
    scene.actions = replay.unplayed();
    for (TimedAction& timed : scene.actions) {
        timed.tick -= replay.stage().tick();
    }
    drop_orphans(scene);
    return scene;
}

}  // namespace

SandboxReplay::SandboxReplay(Scene replay, const Settings& sliders, Origin origin)
    : Sandbox(std::move(replay), sliders, read_only(std::move(origin))) {}

std::string SandboxReplay::title() const {
    return origin().name + (has_unsaved_work() ? "*" : "") + " (replay)";
}

std::shared_ptr<Document> SandboxReplay::kept_as_scene() {
    skip_to_end();
    return std::make_shared<Sandbox>(built_in(session()), sliders(), Origin{.unsaved = true});
}

AttemptReplay::AttemptReplay(Scene replay, const Settings& sliders, Origin origin)
    : Attempt(std::move(replay), sliders, read_only(std::move(origin))) {}

std::shared_ptr<Document> AttemptReplay::kept_as_scene() {
    return std::make_shared<Attempt>(before_any_move(arranged()), sliders(),
                                     Origin{.earns_stars = origin().earns_stars});
}

}  // namespace shatterbox
