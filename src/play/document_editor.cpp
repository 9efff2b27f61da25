// What a document does in the level editor.
#include "platform/error.hpp"
#include "play/document.hpp"
#include "play/level_draft.hpp"

namespace shatterbox {

Document Document::of_draft(Scene scene, Origin origin) {
    scene = as_draft(std::move(scene));
    Document document(scene, {}, std::move(origin));
    document.in_editor_ = true;
    document.earns_stars_ = false;
    document.revisions_ = std::make_unique<Revisions>(std::move(scene));
    document.saved_ = {document.saved_.revision, {}};
    document.test(false);
    return document;
}

// The session has no referee, which would refuse all arranging, and only shows the level's marks.
void Document::show_draft() {
    const Scene& draft = revisions_->current().scene;
    hint_ = draft.hint;
    if (const Simulation& shown = session_->simulation();
        session_->referee() || draft.arena != stage().arena() ||
        draft.settings != session_->scene().settings || draft.objects != shown.arrangement() ||
        draft.joints != shown.arranged_joints()) {
        Scene still = draft;
        still.level = nullptr;
        session_ = std::make_shared<Session>(std::move(still), Settings(),
                                             Session::Start::BeforeAnyAction);
    }
    session_->show_marks_of(draft.level);
}

bool Document::edit_draft(Action action) {
    const bool continues = !is_undoable(action);
    if (!session_->act(std::move(action))) {
        return false;
    }
    Scene draft = revisions_->current().scene;
    draft.objects = session_->simulation().arrangement();
    draft.joints = session_->simulation().arranged_joints();
    revise(std::move(draft), continues);
    return true;
}

void Document::test(bool on) {
    const Scene& draft = revisions_->current().scene;
    if (on && draft.level->goal.objects.empty()) {
        throw Error("Mark what the goal is about first: take the Goal tool and click it.");
    }
    sliders_ = on && is_testing_ ? sliders_ : Settings();
    is_testing_ = on;
    game_.reset();
    if (on) {
        Scene attempt = draft;
        attempt.level = without_solution(*draft.level);
        start(std::move(attempt));
    } else {
        show_draft();
    }
}

void Document::keep_solution() {
    const std::optional<Referee>& referee = session_->referee();
    Scene draft = is_testing_ ? revisions_->current().scene : Scene();
    if (!is_testing_ || game_ || !referee || referee->stars() == 0 ||
        (!draft.level->solution.empty() && referee->stars() < solution_stars_)) {
        return;
    }
    solution_stars_ = referee->stars();
    draft.level = session_->solved_level();
    revisions_->add(std::move(draft), false);
}

}  // namespace shatterbox
