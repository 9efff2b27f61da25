#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "play/autosave.hpp"
#include "play/challenge.hpp"
#include "play/daily_run.hpp"
#include "play/document.hpp"

namespace shatterbox {

struct Message {
    std::string text;
    bool is_error = false;
};

/// The documents of one window: the one that is shown, and the sandbox and the clip that were left
/// for it. It sees that no work and no star is lost on the way between them.
class OpenDocuments {
public:
    /// `config` is the folder of the user's preferences, and `remembered` their sliders.
    OpenDocuments(std::shared_ptr<Document> first, std::filesystem::path config,
                  const Settings& remembered);

    [[nodiscard]] Document& document() { return *shown_->document; }
    [[nodiscard]] const Document& document() const { return *shown_->document; }
    [[nodiscard]] const std::shared_ptr<Document>& shared_document() { return shown_->document; }
    /// This number changes whenever another document is shown.
    [[nodiscard]] int turn() const { return turn_; }
    [[nodiscard]] bool has_waiting(Document::Slot slot) const { return waiting_.contains(slot); }
    [[nodiscard]] const Progress& progress() const { return progress_; }
    [[nodiscard]] const BestScores& best_scores() const { return best_scores_; }
    /// The daily run that the document is a room of, if any.
    [[nodiscard]] const std::optional<DailyRun>& run() const { return run_; }
    [[nodiscard]] const std::filesystem::path& config() const { return config_; }
    [[nodiscard]] std::filesystem::path level_folder() const;
    [[nodiscard]] const UnsavedFolder& unsaved() const { return unsaved_; }
    /// The sliders that the user has moved in a sandbox, for the scenes to come.
    [[nodiscard]] Settings remembered() const;
    std::vector<Message> take_messages();

    /// Call this once a frame. It gives an attempt's stars at the moment that it is decided.
    std::optional<int> update(double elapsed_seconds);
    /// Gives a win that waits for its verdict its stars now.
    void settle_attempt();
    /// Puts the preset in place of all the sliders that the user has moved.
    void use_preset(const Settings& preset);

    // Going from one document to another. These throw Error, with the document untouched.

    /// Keeps on disk what is unsaved in the document that is left.
    void enter(std::shared_ptr<Document> next);
    void enter_empty_room();
    /// Returns to the document that waits in the slot, or opens the showcase if there is none.
    void go_back(Document::Slot slot = Document::Slot::Sandbox);
    /// Starts the scene, the attempt or the daily run again.
    void reset();
    /// Leaves a replay for the scene that was built in it, whole.
    void keep_as_scene();
    /// Starts the scene again in a room of that size.
    void resize_room(Vec2 arena);
    /// Takes the sandbox's scene, or the level, to the editor.
    void edit_level();
    void enter_empty_editor();
    void start_run(int day);
    /// Goes to the next room, or if this one was failed, to the first.
    void go_on_with_run();

    // Saving. These throw Error, with every file as it was.

    /// If the document's own file has changed since it was opened, nothing is written, and the
    /// conflict waits for the user's choice.
    void save(const std::filesystem::path& file);
    /// The file that the last Save found changed, until the user has chosen what to do.
    [[nodiscard]] const std::optional<std::filesystem::path>& conflict() const { return conflict_; }
    /// Keeping both saves the document under a new name beside that file.
    enum class Choice : std::uint8_t { KeepBoth, Replace, Cancel };
    void resolve_conflict(Choice choice);
    void save_replay(const std::filesystem::path& file);
    /// Puts the level among the user's own.
    void keep_level();
    [[nodiscard]] bool is_own_level() const;
    /// Moves one of the user's own levels to a folder of removed ones.
    void remove_level(const std::filesystem::path& file);
    /// Throws unless the level's solution wins.
    void check_solved() const;
    /// Writes it as a shared level. A draft is also kept among the user's own.
    void share_level(const std::filesystem::path& file);

    // Unsaved work.

    /// The work that earlier runs left unsaved, newest first.
    [[nodiscard]] const std::vector<UnsavedFolder::Entry>& offers() const { return offers_; }
    /// Shows an unsaved scene, loaded from `kept`, as it was left. That answers the offers.
    void restore(const std::filesystem::path& kept, Scene scene);
    void dismiss_offers();
    /// Writes what is unsaved in any document, and gives the file of the shown one's. Throws Error.
    std::optional<std::filesystem::path> keep_unsaved();
    /// Leaves the unsaved work on disk as it now is, for a change that replaces all of it.
    void set_unsaved_aside();

    // The replay that the command line asks to have saved at the end of the run.

    /// `file` gets the replay of what is shown last; but if that file has been a document here, of
    /// that document and no other.
    void promise_replay(const std::filesystem::path& file);
    /// Gives a sentence on each other file that it writes. Throws Error.
    std::vector<std::string> write_promised_replay();

private:
    struct Open {
        std::shared_ptr<Document> document;
        Autosave autosave;
        bool may_be_lost = false;  ///< Its work could not be kept, and the user has been told.
    };

    void leave();
    void show(std::shared_ptr<Open> next);
    void show(std::shared_ptr<Document> next, UnsavedFolder::Entry entry = {});
    /// False if the document was no replay's file.
    bool leave_replay_file();
    void tell_of_keeping(const std::optional<std::filesystem::path>& kept);
    void look_for_offers(double elapsed_seconds);
    void enter_room(DailyRun run);
    void score_room(const Referee& referee);
    void write_document(const std::filesystem::path& file);
    void note_promised_document();
    void tell_of_saving(const std::filesystem::path& file, const std::vector<std::string>& notes);

    std::filesystem::path config_;
    UnsavedFolder unsaved_;
    std::vector<UnsavedFolder::Entry> offers_;
    int looks_for_offers_ = 5;  ///< This many are still to come, a second apart.
    double seconds_since_look_ = 0;
    Progress progress_;
    Challenge challenge_;
    BestScores best_scores_;
    std::optional<DailyRun> run_;
    std::shared_ptr<Open> shown_;
    std::map<Document::Slot, std::shared_ptr<Open>> waiting_;
    Settings remembered_;     ///< These were remembered when the document was shown.
    Settings first_sliders_;  ///< The document had these then.
    std::optional<std::filesystem::path> conflict_;
    Origin promise_;
    std::shared_ptr<Open> promised_;
    int turn_ = 0;
    std::vector<Message> messages_;
};

}  // namespace shatterbox
