#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "play/challenge.hpp"
#include "play/daily_run.hpp"
#include "play/document.hpp"
#include "play/unsaved.hpp"

namespace shatterbox {

struct Message {
    std::string text;
    bool is_error = false;
};

/// The documents of one window: the one that is shown, and the sandbox that was left for it. It
/// sees that no arranging and no star is lost on the way between them.
class Desk {
public:
    /// `config` is the folder of the user's preferences, and `remembered` their sliders.
    Desk(Document first, const std::filesystem::path& config, const Settings& remembered);

    [[nodiscard]] Document& document() { return shown_->document; }
    [[nodiscard]] const Document& document() const { return shown_->document; }
    /// It changes whenever another document is shown.
    [[nodiscard]] int turn() const { return turn_; }
    /// What go_back returns to, if anything.
    [[nodiscard]] const Document* shelved() const {
        return shelved_ ? &shelved_->document : nullptr;
    }
    [[nodiscard]] const Progress& progress() const { return progress_; }
    [[nodiscard]] const BestScores& best_scores() const { return best_scores_; }
    /// The one that the document is a room of, if any.
    [[nodiscard]] const std::optional<DailyRun>& run() const { return run_; }
    /// Where the user's own levels are.
    [[nodiscard]] const std::filesystem::path& level_folder() const { return level_folder_; }
    [[nodiscard]] const UnsavedFolder& unsaved() const { return unsaved_; }
    [[nodiscard]] const Settings& remembered() const { return remembered_; }
    std::vector<Message> take_messages();

    /// Once a frame. Gives an attempt's stars the moment that it is decided.
    std::optional<int> update(double elapsed_seconds);
    /// Gives a win that waits for its verdict its stars now.
    void settle_attempt();

    /// Outside a level, these are also remembered for the scenes to come.
    void move_sliders(const Settings& changes);
    /// In place of all the sliders that the player has moved.
    void use_preset(const Settings& preset);

    // These throw Error, with the document untouched.
    /// Shelves the sandbox, and keeps on disk what is unsaved in it.
    void enter(Document next);
    void enter_empty_room();
    /// To the shelved sandbox, or to the showcase if there is none.
    void go_back();
    void save(const std::filesystem::path& file);
    void save_replay(const std::filesystem::path& file);

    /// Takes the sandbox's scene, or the level, to the editor.
    void edit_level();
    void enter_empty_editor();
    /// Starts or ends a test of the editor's level.
    void test_level(bool on);
    /// Puts the level among the user's own.
    void keep_level();
    /// Whether that would add it to them.
    [[nodiscard]] bool can_keep_level() const;
    /// Moves one of them to a folder of removed ones.
    void remove_level(const std::filesystem::path& file);
    /// Throws unless the level's solution wins.
    void check_solved() const;
    /// Writes it as a shared level, and keeps it if it has no file yet.
    void share_level(const std::filesystem::path& file);
    void start_run(int day);
    /// To the next room, or if this one was failed, to the first.
    void go_on_with_run();

    /// What earlier runs left unsaved, newest first.
    [[nodiscard]] const std::vector<UnsavedFolder::Entry>& offers() const { return offers_; }
    /// For a scene that the first release left, which wrote no notes.
    void offer_newest();
    /// Shows an unsaved scene, loaded from `kept`, as it was left. That answers the offers.
    void restore(const std::filesystem::path& kept, Scene scene);
    void dismiss_offers();

    // For the end of a run. These throw Error.
    /// `file` gets the replay of what is shown last; but if that file has been a document here, of
    /// that document and no other.
    void promise_replay(const std::filesystem::path& file);
    /// Gives a sentence on each picture copied.
    std::vector<std::string> write_promised_replay();
    /// Gives the file that it is kept in, if any arranging is unsaved.
    std::optional<std::filesystem::path> keep_unsaved() { return shown_->draft.flush(document()); }

private:
    struct Sheet {
        Document document;
        Draft draft;
        bool may_be_lost = false;  ///< It could not be kept, and the player has been told.
    };

    void look_for_offers(double elapsed_seconds);
    void enter_room(DailyRun run);
    void score_room(const Referee& referee);
    void leave();
    void show(std::shared_ptr<Sheet> next);
    void note_promised_document();
    void tell_of_saving(const std::filesystem::path& file, const std::vector<std::string>& notes);

    UnsavedFolder unsaved_;
    std::vector<UnsavedFolder::Entry> offers_;
    int looks_for_offers_ = 5;  ///< Still to come, a second apart.
    double seconds_since_look_ = 0;
    Settings remembered_;
    Progress progress_;
    Challenge challenge_;
    BestScores best_scores_;
    std::optional<DailyRun> run_;
    std::filesystem::path level_folder_;
    std::shared_ptr<Sheet> shown_;
    std::shared_ptr<Sheet> shelved_;
    std::filesystem::path promised_file_;
    std::shared_ptr<Sheet> promised_;
    int turn_ = 0;
    std::vector<Message> messages_;
};

/// Of what open_files makes of `files`. Save never writes where old scenes are cleared out.
Origin origin_of(const std::vector<std::string>& files, const UnsavedFolder& unsaved);

}  // namespace shatterbox
