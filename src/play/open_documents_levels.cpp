// What the documents of a window do for levels of the user's own, and for the daily run.
#include "formats/scene_file.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"
#include "play/attempt.hpp"
#include "play/campaign.hpp"
#include "play/daily_room.hpp"
#include "play/layout.hpp"
#include "play/level_draft.hpp"
#include "play/new_document.hpp"
#include "play/open_documents.hpp"

namespace shatterbox {

namespace fs = std::filesystem;

fs::path OpenDocuments::level_folder() const {
    return level_folder_in(config_);
}

void OpenDocuments::edit_level() {
    leave_replay_file();
    auto draft = std::make_shared<LevelDraft>(document().scene(), document().origin_in_editor());
    shown_->autosave.flush(document());  // There is no notice, since nothing has been left behind.
    show(std::move(draft));
}

void OpenDocuments::enter_empty_editor() {
    enter(std::make_shared<LevelDraft>(for_play({}), Origin{"New level"}));
}

bool OpenDocuments::is_own_level() const {
    return is_same_file(document().origin().file.parent_path(), level_folder());
}

void OpenDocuments::keep_level() {
    const Origin origin = document().origin();
    const bool is_as_received = origin.is_read_only && !document().changed();
    if (is_own_level() && is_as_received) {
        messages_.push_back({"It is under Challenges > My levels already."});
        return;
    }
    const Scene scene = document().scene();
    make_folder(level_folder());
    const fs::path fresh = fresh_level_path(level_folder(), scene.level ? scene.level->title : "");
    if (is_as_received && is_shared_level(origin.file) && !origin.has_changed_on_disk()) {
        // Its stars go by its bytes, so those are copied.
        const fs::path copy = free_name_beside(fresh, kReceivedMark);
        write_file(copy, read_file(origin.file, kMaxSceneBytes), Flush::ToDisk);
        document().mark_saved(copy, true);
    } else {
        save(is_own_level() && !origin.is_read_only ? origin.file : fresh);
    }
    if (!conflict_) {
        messages_.push_back({"Saved under Challenges > My levels."});
    }
}

void OpenDocuments::remove_level(const fs::path& file) {
    const fs::path folder = level_folder() / "removed";
    make_folder(folder);
    const fs::path kept = fresh_path(folder, "-" + file.filename().string());
    if (const std::error_code failure = move_file(file, kept)) {
        throw Error(file.string() + ": it cannot be removed: " + failure.message());
    }
    messages_.push_back({"Removed. It is kept as " + kept.string()});
}

void OpenDocuments::check_solved() const {
    if (const Scene scene = document().scene(); scene.level && !scene.level->solution.empty()) {
        Session trial(with_solution(scene, ""), {});
        play_to_verdict(trial);
        if (trial.outcome() == Outcome::Won) {
            return;
        }
    }
    throw Error("Test the level and win it first, so that your friend knows that it can be done.");
}

void OpenDocuments::share_level(const fs::path& file) {
    tell_of_saving(file, save_scene(document().scene(), file));
    messages_.push_back({"Send that one file. Your friend drops it on the window to play."});
    if (document().belongs_in_my_levels() &&
        (document().origin().file.empty() ||
         (document().changed() && (is_own_level() || document().file().empty())))) {
        keep_level();
    }
}

void OpenDocuments::enter_room(DailyRun run) {
    enter(std::make_shared<Attempt>(daily_room(run.day, run.room), Settings(),
                                    Origin{.earns_stars = false}));
    run_ = run;
}

void OpenDocuments::start_run(int day) {
    enter_room({day});
}

void OpenDocuments::go_on_with_run() {
    const DailyRun run = run_.value_or(DailyRun{today()});
    enter_room(run.outcome == Outcome::Won ? DailyRun{run.day, run.room + 1, run.score}
                                           : DailyRun{run.day});
}

void OpenDocuments::score_room(const Referee& referee) {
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
