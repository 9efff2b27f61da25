// What a desk does for levels of the user's own, and for the daily run.
#include "formats/scene_file.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"
#include "play/campaign.hpp"
#include "play/daily_room.hpp"
#include "play/desk.hpp"
#include "play/layout.hpp"

namespace shatterbox {

namespace fs = std::filesystem;

void Desk::edit_level() {
    if (document().is_recording()) {
        document().keep_as_scene();
    }
    const bool is_level = document().level() != nullptr;
    Scene scene = document().scene();
    // A sandbox's file stays the sandbox's.
    Document draft = Document::of_draft(std::move(scene), is_level && !document().file().empty()
                                                              ? document().origin()
                                                              : Origin{"New level"});
    keep_unsaved();  // With no notice, since nothing has been left behind.
    show(std::make_shared<Sheet>(Sheet{std::move(draft), Draft(unsaved_)}));
}

void Desk::enter_empty_editor() {
    enter(Document::of_draft(for_play({}), {"New level"}));
}

void Desk::test_level(bool on) {
    if (const std::optional<Referee>& referee = document().session().referee();
        referee && referee->only_waits() && referee->standing().met) {
        play_to_verdict(*document().shared_session());
        document().keep_solution();
    }
    document().test(on);
    ++turn_;
}

bool Desk::can_keep_level() const {
    const fs::path file = document().file();
    return !is_same_file(file.parent_path(), level_folder_) &&
           (document().in_editor() || (document().level() != nullptr && !file.empty()));
}

void Desk::keep_level() {
    const fs::path from = document().file();
    const Scene scene = document().scene();
    make_folder(level_folder_);
    const fs::path file =
        can_keep_level() ? fresh_level_path(level_folder_, scene.level ? scene.level->title : "")
                         : from;
    if (is_shared_level(from) && !document().in_editor()) {
        write_file(file, read_file(from, kMaxSceneBytes));  // Its stars go by its bytes.
        document().move_to(file);
    } else {
        document().save(file);
    }
    keep_unsaved();
    messages_.push_back({"Saved under Challenges > My levels."});
}

void Desk::remove_level(const fs::path& file) {
    const fs::path folder = level_folder_ / "removed";
    make_folder(folder);
    const fs::path kept = fresh_path(folder, "-" + file.filename().string());
    if (const std::error_code failure = move_file(file, kept)) {
        throw Error(file.string() + ": it cannot be removed: " + failure.message());
    }
    messages_.push_back({"Removed. It is kept as " + kept.string()});
}

void Desk::check_solved() const {
    if (const Scene scene = document().scene(); scene.level && !scene.level->solution.empty()) {
        Session trial(with_solution(scene, ""), {});
        play_to_verdict(trial);
        if (trial.outcome() == Outcome::Won) {
            return;
        }
    }
    throw Error("Test the level and win it first, so that your friend knows that it can be done.");
}

void Desk::share_level(const fs::path& file) {
    tell_of_saving(file, save_scene(document().scene(), file));
    messages_.push_back({"Send that one file. Your friend drops it on the window to play."});
    if (document().in_editor() &&
        (document().file().empty() || (!can_keep_level() && document().changed()))) {
        keep_level();
    }
}

void Desk::enter_room(DailyRun run) {
    Document room(daily_room(run.day, run.room), {});
    room.earn_no_stars();
    enter(std::move(room));
    run_ = run;
}

void Desk::start_run(int day) {
    enter_room({day});
}

void Desk::go_on_with_run() {
    const DailyRun run = run_.value_or(DailyRun{today()});
    enter_room(run.outcome == Outcome::Won ? DailyRun{run.day, run.room + 1, run.score}
                                           : DailyRun{run.day});
}

void Desk::score_room(const Referee& referee) {
    if (document().replaying() || !run_ || run_->outcome != Outcome::Open) {
        return;
    }
    DailyRun& run = *run_;
    run.outcome = referee.outcome();
    run.score += static_cast<int>(referee.standing().measure);
    run.is_best = run.score > 0 && run.score >= best_scores_.on(run.day);
    try {
        best_scores_.record(run.day, run.score);
    } catch (const Error& error) {
        messages_.push_back({error.what(), true});
    }
}

}  // namespace shatterbox
