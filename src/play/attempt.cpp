#include "play/attempt.hpp"

#include <utility>

#include "scene/scene_contents.hpp"

namespace shatterbox {

Attempt::Attempt(Scene scene, const Settings& sliders, Origin origin)
    : Document({std::make_shared<const Scene>(std::move(scene)), sliders.over({})},
               std::move(origin), Session::Start::Playing),
      sliders_(sliders.over({})),
      earns_stars_(this->origin().earns_stars && level().hands_over(sliders_)) {}

bool Attempt::earns_stars() const {
    return earns_stars_ && missing_pictures(arranged()).empty();
}

std::string Attempt::title() const {
    return origin().file.empty() ? level().title : Document::title();
}

std::shared_ptr<const Level> Attempt::solved_level() const {
    return solved_ ? solved_ : playback().game().solved_level();
}

Scene Attempt::scene() const {
    Scene scene = arranged();
    scene.level = solved_level();
    return scene;
}

Origin Attempt::origin_in_editor() const {
    Origin same = origin();
    same.unsaved = has_unsaved_work();
    return same.file.empty() ? Document::origin_in_editor() : same;
}

void Attempt::move_sliders(const Settings& changes) {
    if (own_playback().move_sliders(changes)) {
        sliders_ = changes.over(sliders_);
    }
}

void Attempt::reset() {
    if (std::shared_ptr<const Level> level = solved_level(); !level->solution.empty()) {
        solved_ = std::move(level);
    }
    start(before_any_move(arranged()), sliders_);
}

}  // namespace shatterbox
