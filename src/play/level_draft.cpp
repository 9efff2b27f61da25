#include "play/level_draft.hpp"

#include <utility>

#include "platform/error.hpp"
#include "play/draft_rules.hpp"

namespace shatterbox {

LevelDraft::LevelDraft(Scene scene, Origin origin)
    : Document({std::make_shared<const Scene>(with_keys(as_draft(std::move(scene))))},
               std::move(origin), Session::Start::BeforeAnyAction) {
    show_draft();
}

// The session has no referee, which would refuse all arranging, and only shows the level's marks.
void LevelDraft::show_draft() {
    const Scene& draft = arranged();
    test_sliders_ = {};
    if (const Simulation& shown = session().simulation();
        is_testing() || draft.arena != stage().arena() ||
        draft.settings != session().scene().settings || draft.objects != shown.arrangement() ||
        draft.joints != shown.arranged_joints()) {
        Scene unjudged = draft;
        unjudged.level = nullptr;
        start(std::move(unjudged), {}, Session::Start::BeforeAnyAction);
    }
    shared_session()->show_marks_of(draft.level);
}

Scene LevelDraft::mended(Scene scene) const {
    return mended_draft(std::move(scene), arranged());
}

bool LevelDraft::perform(const Edits& edits, bool continues) {
    std::optional<Scene> next =
        is_testing() ? std::nullopt
                     : arrange_on_stage(*shared_session(), arranged(), edits, continues);
    if (!next) {
        return false;
    }
    commit(*std::move(next), continues);
    show_draft();
    return true;
}

void LevelDraft::move_sliders(const Settings& changes) {
    if (!is_testing()) {
        Document::move_sliders(changes);
    } else if (own_playback().move_sliders(changes)) {
        test_sliders_ = changes.over(test_sliders_);
    }
}

Scene LevelDraft::unsaved_scene() const {
    Scene scene = arranged();
    scene.draft = std::exchange(scene.level, nullptr);
    return scene;
}

// A level whose goal is about nothing cannot be played, so its file opens in the editor.
Scene LevelDraft::scene() const {
    return level().goal.objects.empty() ? unsaved_scene() : arranged();
}

void LevelDraft::start_test() {
    if (level().goal.objects.empty()) {
        throw Error("Mark what the goal is about first: take the Goal tool and click it.");
    }
    Scene attempt = arranged();
    attempt.level = without_solution(level());
    start(std::move(attempt), test_sliders_);
}

void LevelDraft::end_test() {
    if (const std::optional<Referee>& referee = session().referee();
        referee && referee->only_waits() && referee->standing().met) {
        play_to_verdict(*shared_session());
        note_verdict();
    }
    show_draft();
}

void LevelDraft::reset() {
    if (is_testing()) {
        start_test();
    }
}

void LevelDraft::note_verdict() {
    const std::optional<Referee>& referee = session().referee();
    if (replaying() || !referee || referee->stars() == 0 ||
        (!level().solution.empty() && referee->stars() < solution_stars_)) {
        return;
    }
    solution_stars_ = referee->stars();
    Scene solved = arranged();
    solved.level = session().solved_level();
    commit(std::move(solved), go_on_with(Gesture::None, false));
}

}  // namespace shatterbox
