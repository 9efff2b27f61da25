#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "play/arrangement.hpp"
#include "play/revisions.hpp"
#include "play/session.hpp"

namespace shatterbox {

/// Where a document comes from.
struct Origin {
    std::string name = "Untitled";
    std::filesystem::path file{};  ///< Empty unless it is a scene file of the user's.
    bool unsaved = false;          ///< It has arranging that the file lacks.
};

/// A scene as the player has it: its arrangement, settings, script and level, the file that it
/// belongs in, and the session that plays it. Breaking things changes only the session.
class Document {
public:
    /// All that the player can change in it.
    struct State {
        int revision = 0;
        Settings settings;

        bool operator==(const State&) const = default;
    };

    /// `sliders` outrank the scene.
    Document(Scene scene, const Settings& sliders, Origin origin = {});
    /// In the studio: a take, whose play may start from `checkpoint` until it is changed.
    static Document of_take(Scene scene, std::shared_ptr<const Checkpoint> checkpoint = nullptr);

    /// In the editor: the scene as a level, with a first goal if it has none.
    static Document of_draft(Scene scene, Origin origin);

    [[nodiscard]] const Session& session() const { return *session_; }
    /// A replay or a retry brings another session, and whoever still needs the old one may keep it.
    [[nodiscard]] const std::shared_ptr<Session>& shared_session() const { return session_; }
    [[nodiscard]] const Stage& stage() const { return session_->stage(); }
    /// The one that is being played.
    [[nodiscard]] const Level* level() const {
        if (revisions_) {
            return is_testing_ ? session_->scene().level.get() : nullptr;
        }
        return arrangement_.original().level.get();
    }
    [[nodiscard]] const std::string& hint() const { return hint_; }
    [[nodiscard]] const Settings& sliders() const { return sliders_; }

    [[nodiscard]] const Origin& origin() const { return origin_; }
    /// Where Save writes. It is empty until there is such a file: a replay's is never one.
    [[nodiscard]] std::filesystem::path file() const;
    [[nodiscard]] std::string title() const;
    [[nodiscard]] State state() const;
    [[nodiscard]] bool changed() const { return state() != saved_; }
    [[nodiscard]] bool has_unsaved_arranging() const { return state().revision != saved_.revision; }

    /// What Save writes. For a replay's file, which must first be kept as a scene, it is a replay.
    [[nodiscard]] Scene scene() const;
    /// These throw Error, with the file as it was. They give a sentence on each picture copied.
    std::vector<std::string> save(const std::filesystem::path& file);
    std::vector<std::string> save_replay(const std::filesystem::path& file);
    /// For a file that has been copied there.
    void move_to(const std::filesystem::path& file) { origin_ = {file.filename().string(), file}; }
    void mark_saved() { saved_ = state(); }

    /// Stars count only if nothing sets what the level fixes.
    [[nodiscard]] bool earns_stars() const { return earns_stars_; }
    void earn_no_stars() { earns_stars_ = false; }

    void advance();
    /// False if it found nothing to act on, or the level refused it. Arranging, undo and redo end a
    /// replay of the game, which goes on from where it was left.
    bool act(Action action);
    void move_sliders(const Settings& changes);
    /// In the editor, what the sliders do from now on is undone apart from what they have done.
    void let_go_of_sliders() { slid_at_ = -1; }
    /// Hangs the picture in free space near `point`.
    void add_picture(std::shared_ptr<const Sprite> sprite, Vec2 point, std::optional<int> material);
    /// Back to the scene as arranged, with its script from the start; or a level's next attempt.
    void reset();

    /// A replay starts from here, and otherwise from the first action since the last reset.
    void mark_take() { session_->mark_take(); }
    /// Plays the game again. At its end the replay becomes the game, except in a level.
    void replay();
    /// Back to the start of a tick that was played, from a checkpoint no later than that, or null.
    /// What the player did since is forgotten. It must then be advanced as a replay is.
    void rewind(int tick, const std::shared_ptr<const Checkpoint>& checkpoint);
    /// Whether it shows a replay, of the game or from a file.
    [[nodiscard]] bool replaying() const { return game_ || is_recording(); }
    /// Whether it is a replay's file, whose scene is known only at its end.
    [[nodiscard]] bool is_recording() const {
        return arrangement_.original().is_replay && !revisions_;
    }
    [[nodiscard]] int replay_length() const { return end_tick() - replay_start_; }
    [[nodiscard]] int ticks_to_end() const { return std::max(0, end_tick() - stage().tick()); }
    void skip_to_end();
    /// Leaves the replay for the scene that was built in it, whole.
    void keep_as_scene();

    /// There, the scene is changed whole, and its session is never played.
    [[nodiscard]] bool in_studio() const { return revisions_ && !in_editor_; }
    /// There too the scene is changed whole, and time stands still but for a test.
    [[nodiscard]] bool in_editor() const { return in_editor_; }
    [[nodiscard]] bool is_testing() const { return is_testing_; }
    /// Starts or ends a test of the editor's level. Throws Error if it cannot be played yet.
    void test(bool on);
    /// If the test has been won, with no fewer stars than before, its moves become the solution.
    void keep_solution();
    /// Starts the sandbox again in a room of that size.
    void resize_room(Vec2 arena);
    /// Only in the studio and the editor.
    [[nodiscard]] const Revisions& revisions() const { return *revisions_; }
    /// If it `continues`, one undo takes it back with the one before.
    /// One with another picture, other than a change to its words, is no longer its file's.
    void revise(Scene scene, bool continues = false);

private:
    [[nodiscard]] const Session& game() const { return game_ ? *game_ : *session_; }
    [[nodiscard]] int end_tick() const { return std::max(game_ ? game_end_ : 0, recording_end_); }
    void start(Scene scene);
    void take_over_if_at_end();
    bool arrange(Action action);
    void follow_revisions();
    bool edit_draft(Action action);
    void show_draft();

    std::unique_ptr<Revisions> revisions_;
    Arrangement arrangement_;
    Settings sliders_;
    Origin origin_;
    std::string hint_;
    std::shared_ptr<Session> session_;
    std::shared_ptr<Session> game_;  ///< As it was left, while a replay of it plays.
    std::shared_ptr<const Level> solved_;
    State saved_;
    bool earns_stars_;
    bool in_editor_ = false;
    bool is_testing_ = false;
    int slid_at_ = -1;        ///< The revision that a slider last made.
    int solution_stars_ = 0;  ///< Of the draft's solution, if a test gave it.
    // Ticks of the session.
    int replay_start_ = 0;
    int game_end_ = 0;
    int recording_end_ = 0;
};

/// For the window. A scene with no script, seed or goal is not meant to repeat: it gets a new seed,
/// and the `remembered` sliders where it does not set them itself.
Document start_document(Scene scene, Origin origin, Settings remembered,
                        const Settings& flags = {});

}  // namespace shatterbox
