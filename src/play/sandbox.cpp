#include "play/sandbox.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "play/restage.hpp"
#include "play/sliders.hpp"
#include "scene/scene_contents.hpp"

namespace shatterbox {
namespace {

// The session keeps the moments before its last few actions. A tag says which step of the history
// such a moment shows, so Undo can return to it exactly. Where none fits, the scene is restaged.

/// Tags the edit that made `step`. The moment before it shows the step before.
int tag_of_edit(int step) {
    return 2 * step + 1;
}

/// Tags play while the history was at `step`. The moment before it shows that step too.
int tag_of_play(int step) {
    return 2 * step + 2;
}

}  // namespace

Sandbox::Sandbox(Scene scene, const Settings& sliders, Origin origin)
    : Document({std::make_shared<const Scene>(with_keys(std::move(scene))), sliders.over({})},
               std::move(origin), Session::Start::Playing),
      keeps_hint_(!this->origin().file.empty()) {
    note_staged();
}

std::string Sandbox::hint() const {
    return keeps_hint_ || file().empty() ? arranged().hint : "";
}

Scene Sandbox::scene() const {
    Scene scene = with_late_joints_scripted(arranged());
    write_in(sliders(), scene);
    if (scene.actions.empty()) {
        scene.settings.set(Setting::Seed, scene.settings.over({})[Setting::Seed]);
    }
    scene.hint = keeps_hint_ ? scene.hint : "";
    return scene;
}

void Sandbox::note_staged() {
    const int tick = stage().tick();
    staged_[staged_.empty() ? -1 : tick] = history().current().scene;
    // A rewind can follow a rewind, but never reaches further than the first could.
    const int horizon = tick - 2 * Checkpoints::kRewindTicks;
    while (staged_.size() > 1 && std::next(staged_.begin())->first < horizon) {
        staged_.erase(staged_.begin());
    }
}

void Sandbox::leave_replay() {
    is_rewinding_ = false;
    own_playback().leave_replay();
}

void Sandbox::show(const Revision& before) {
    leave_replay();
    if (arranged().arena != before.scene->arena ||
        missing_pictures(arranged()) != missing_pictures(*before.scene)) {
        start(with_late_joints_scripted(arranged()), sliders());
        staged_.clear();
    } else {
        if (sliders() != before.sliders) {
            own_playback().move_sliders(sliders().changes_from(before.sliders));
        }
        restage(*shared_session(), *before.scene, arranged());
    }
    note_staged();
}

bool Sandbox::perform(const Edits& edits, bool continues) {
    const bool was_replayed = !playback().shows_game();
    leave_replay();
    // A point on what the replay showed means nothing in the game.
    const auto in_the_game = [&](const Perform& perform_one) {
        edits([&](Action action) {
            const bool points =
                is_one_of<PinAction, DeleteAction>(action) && !object_named_by(action);
            return !(was_replayed && points) && perform_one(std::move(action));
        });
    };
    std::optional<Scene> next =
        arrange_on_stage(*shared_session(), arranged(), in_the_game, continues);
    if (!next) {
        return false;
    }
    const int step = history().step();
    commit(*std::move(next), continues);
    if (!continues) {
        // Pinning a shard or moving a thrown ball changes no scene, and so is play.
        shared_session()->tag_last_action(history().step() == step ? tag_of_play(step)
                                                                   : tag_of_edit(history().step()));
    }
    note_staged();
    return true;
}

bool Sandbox::play(Action action) {
    const bool adds_undo_point = is_undoable(action);
    const bool acted = shared_session()->act(std::move(action));
    if (acted && adds_undo_point && playback().shows_game()) {
        shared_session()->tag_last_action(tag_of_play(history().step()));
    }
    return acted;
}

void Sandbox::move_sliders(const Settings& changes) {
    own_playback().move_sliders(changes);
    commit_sliders(changes.over(sliders()), go_on_with(Gesture::Sliding, true));
}

bool Sandbox::take_detour(const Action& way, int tag) {
    const Simulation& simulation = session().simulation();
    const Simulation::Detour detour =
        is_one_of<UndoAction>(way) ? simulation.next_undo() : simulation.next_redo();
    if (detour.tag != tag) {
        return false;
    }
    for (int step = 0; step < detour.steps; ++step) {
        shared_session()->act(way);
    }
    note_staged();
    return true;
}

bool Sandbox::undo() {
    leave_replay();
    go_on_with(Gesture::None, false);
    const Revision before = history().current();
    const int step = history().step();
    if (take_detour(UndoAction{}, tag_of_play(step))) {
        return true;
    }
    const bool moved = travel_unshown(&History::undo);
    if (moved && !take_detour(UndoAction{}, tag_of_edit(step))) {
        show(before);
    }
    return moved;
}

bool Sandbox::redo() {
    leave_replay();
    go_on_with(Gesture::None, false);
    const Revision before = history().current();
    if (take_detour(RedoAction{}, tag_of_play(history().step()))) {
        return true;
    }
    const bool moved = travel_unshown(&History::redo);
    if (moved && !take_detour(RedoAction{}, tag_of_edit(history().step()))) {
        show(before);
    }
    return moved;
}

void Sandbox::reset() {
    leave_replay();
    go_on_with(Gesture::None, false);
    shared_session()->reset(with_late_joints_scripted(arranged()), tag_of_play(history().step()));
    own_playback().note_script_start();
}

void Sandbox::replay() {
    if (is_rewinding_) {
        leave_replay();
    }
    Document::replay();
}

void Sandbox::advance() {
    Document::advance();
    finish_rewind();
}

void Sandbox::rewind(int tick) {
    go_on_with(Gesture::None, false);
    own_playback().rewind(tick);
    is_rewinding_ = true;
    finish_rewind();
}

// The game that takes over lacks the editing of the time that was taken back.
void Sandbox::finish_rewind() {
    if (!is_rewinding_ || !playback().shows_game()) {
        return;
    }
    is_rewinding_ = false;
    staged_.erase(staged_.lower_bound(std::max(stage().tick(), staged_.begin()->first + 1)),
                  staged_.end());
    restage(*shared_session(), *staged_.rbegin()->second, arranged());
    note_staged();
}

}  // namespace shatterbox
