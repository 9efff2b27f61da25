#include "play/document.hpp"

#include <utility>

#include "play/layout.hpp"

namespace shatterbox {

Document::Document(Revision first, Origin origin, Session::Start start)
    : history_(std::move(first)),
      origin_(std::move(origin)),
      playback_(arranged(), history_.current().sliders, start) {
    if (!origin_.unsaved) {
        saved_ = history_.current();
    }
}

std::filesystem::path Document::file() const {
    return origin_.is_read_only ? std::filesystem::path() : origin_.file;
}

std::string Document::title() const {
    return origin_.name + (changed() ? "*" : "");
}

bool Document::has_unsaved_work() const {
    return !saved_ || saved_->scene != history_.current().scene || (changed() && !file().empty());
}

void Document::mark_saved(const std::filesystem::path& file, bool is_read_only) {
    origin_ = Origin::of_file(file);
    origin_.is_read_only = is_read_only;
    saved_ = history_.current();
    gesture_ = Gesture::None;
}

void Document::mark_overwritten() {
    origin_.digest = Origin::of_file(origin_.file).digest;
    saved_.reset();
}

bool Document::go_on_with(Gesture gesture, bool continues) {
    return std::exchange(gesture_, gesture) == gesture && continues;
}

void Document::commit(Scene scene, bool continues) {
    history_.add(
        {std::make_shared<const Scene>(mended(std::move(scene))), history_.current().sliders},
        continues);
}

void Document::commit_sliders(const Settings& sliders, bool continues) {
    history_.add({history_.current().scene, sliders}, continues);
}

bool Document::arrange(const Edits& edits, bool continues) {
    continues = go_on_with(Gesture::Arranging, continues);
    const bool acted = perform(edits, continues);
    gesture_ = acted || continues ? gesture_ : Gesture::None;
    return acted;
}

void Document::add_picture(std::shared_ptr<const Sprite> sprite, Vec2 point,
                           std::optional<int> material) {
    SceneObject object = hang_in_free_space(std::move(sprite), point, playback_.game().stage());
    object.material = material;
    act(PlaceAction{std::move(object)});
}

void Document::revise(Scene scene, bool continues) {
    const Revision before = history_.current();
    commit(std::move(scene), go_on_with(Gesture::Revising, continues));
    show(before);
}

void Document::move_sliders(const Settings& changes) {
    const Revision before = history_.current();
    Scene scene = arranged();
    scene.settings = changes.over(scene.settings).over({});
    commit(std::move(scene), go_on_with(Gesture::Sliding, true));
    show(before);
}

bool Document::travel_unshown(bool (History::*move)()) {
    gesture_ = Gesture::None;
    return (history_.*move)();
}

bool Document::travel(bool (History::*move)()) {
    const Revision before = history_.current();
    const bool moved = travel_unshown(move);
    if (moved) {
        show(before);
    }
    return moved;
}

bool Document::act(Action action) {
    if (arranges(action)) {
        return arrange([&](const Perform& perform_one) { perform_one(action); },
                       !is_undoable(action));
    }
    gesture_ = Gesture::None;
    if (is_one_of<UndoAction, RedoAction>(action)) {
        return is_one_of<UndoAction>(action) ? undo() : redo();
    }
    if (is_one_of<ResetAction>(action)) {
        reset();
        return true;
    }
    return play(std::move(action));
}

void Document::skip_to_end() {
    while (ticks_to_end() > 0) {
        advance();
    }
}

}  // namespace shatterbox
