#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "play/arrangement.hpp"
#include "play/history.hpp"
#include "play/origin.hpp"
#include "play/playback.hpp"

namespace shatterbox {

/// What all kinds of document share: the history of a scene, the file that it belongs in, and the
/// session that shows it. Editing adds to the history, and play changes only the session.
class Document {
public:
    /// Where a document waits while another is shown, if it is to be returned to.
    enum class Slot : std::uint8_t { None, Sandbox, Studio };

    Document(const Document&) = delete;
    Document(Document&&) = delete;
    Document& operator=(const Document&) = delete;
    Document& operator=(Document&&) = delete;
    virtual ~Document() = default;

    [[nodiscard]] const History& history() const { return history_; }
    /// The scene of the current revision, which is the one to change and give to `revise`.
    [[nodiscard]] const Scene& arranged() const { return *history_.current().scene; }
    [[nodiscard]] virtual const Settings& sliders() const { return history_.current().sliders; }
    [[nodiscard]] const Playback& playback() const { return playback_; }
    [[nodiscard]] const Session& session() const { return *shared_session(); }
    /// A replay or a retry brings another session, and whoever still needs the old one may keep it.
    [[nodiscard]] const std::shared_ptr<Session>& shared_session() const {
        return playback_.shown();
    }
    [[nodiscard]] const Stage& stage() const { return session().stage(); }
    [[nodiscard]] bool replaying() const { return playback_.replaying(); }
    [[nodiscard]] int ticks_to_end() const { return playback_.ticks_to_end(); }
    [[nodiscard]] virtual std::string hint() const { return arranged().hint; }
    [[nodiscard]] virtual Slot slot() const { return Slot::None; }
    [[nodiscard]] virtual bool earns_stars() const { return false; }

    // Saving.

    [[nodiscard]] const Origin& origin() const { return origin_; }
    /// The file that Save writes, or an empty path while there is none.
    [[nodiscard]] std::filesystem::path file() const;
    [[nodiscard]] virtual std::string title() const;
    [[nodiscard]] bool changed() const { return history_.current() != saved_; }
    /// Sliders alone count as work only in a scene that has a file, since the preferences remember
    /// them for the others.
    [[nodiscard]] bool has_unsaved_work() const;
    /// The scene that Save writes.
    [[nodiscard]] virtual Scene scene() const { return arranged(); }
    /// The scene that is kept of unsaved work. It opens as the same kind of document.
    [[nodiscard]] virtual Scene unsaved_scene() const { return scene(); }
    /// The scene that Save replay writes.
    [[nodiscard]] virtual Scene replay_scene() const { return session().as_replay(); }
    /// True if a first Save should put it among the user's own levels.
    [[nodiscard]] virtual bool belongs_in_my_levels() const { return false; }
    /// The origin of the draft that the level editor makes of it.
    [[nodiscard]] virtual Origin origin_in_editor() const { return {"New level"}; }
    /// Notes that `file` now holds this revision, and is the document's file from now on.
    void mark_saved(const std::filesystem::path& file, bool is_read_only = false);
    /// Notes that a replay has been written over the document's file.
    void mark_overwritten();

    // A replay's file must become a scene before it can be saved or rebuilt.

    /// The ticks that must still be played before the scene that was built in it is known.
    [[nodiscard]] virtual int ticks_to_scene() const { return 0; }
    /// The document that holds that scene, or null if this one does.
    [[nodiscard]] virtual std::shared_ptr<Document> kept_as_scene() { return nullptr; }
    /// False if Reset must keep it as a scene, and not play it again.
    [[nodiscard]] virtual bool can_start_again() const { return true; }

    // Editing. A change that `continues` the one before is undone together with it.

    /// False if none of the edits found anything to act on, or this kind allows none.
    bool arrange(const Edits& edits, bool continues = false);
    /// Hangs the picture in free space near `point`.
    void add_picture(std::shared_ptr<const Sprite> sprite, Vec2 point, std::optional<int> material);
    void revise(Scene scene, bool continues = false);
    /// Sliders that are moved one after another are undone together, until they are let go of.
    virtual void move_sliders(const Settings& changes);
    void let_go_of_sliders() { gesture_ = gesture_ == Gesture::Sliding ? Gesture::None : gesture_; }
    // These return false if there is nowhere to go.
    virtual bool undo() { return travel(&History::undo); }
    virtual bool redo() { return travel(&History::redo); }
    bool switch_branch() { return travel(&History::switch_branch); }

    // Play.

    /// Performs any action of the player's. False if it found nothing to act on, or was refused.
    bool act(Action action);
    virtual void advance() { playback_.advance(); }
    void skip_to_end();
    /// Starts the scene again, whole.
    virtual void reset() {}
    virtual void replay() { playback_.replay(); }
    /// Tells it that the level which it plays has just been won or lost.
    virtual void note_verdict() {}

protected:
    /// What the user is in the middle of. Only a change of the same kind can continue it.
    enum class Gesture : std::uint8_t { None, Arranging, Revising, Sliding };

    /// The document shows `first` in a session that starts as `start` says.
    Document(Revision first, Origin origin, Session::Start start);

    /// Brings the session to the current revision. It shows `before` until then.
    virtual void show(const Revision& before) = 0;
    /// Gives a changed scene what this kind of document needs it to have.
    [[nodiscard]] virtual Scene mended(Scene scene) const { return scene; }
    /// Performs the edits in the session, and commits the scene that they make.
    virtual bool perform(const Edits& /*edits*/, bool /*continues*/) { return false; }
    /// Performs an action that is no edit.
    virtual bool play(Action action) { return shared_session()->act(std::move(action)); }

    /// Adds a revision without showing it.
    void commit(Scene scene, bool continues);
    void commit_sliders(const Settings& sliders, bool continues);
    /// True if the change continues the gesture. Either way, it is the gesture from now on.
    bool go_on_with(Gesture gesture, bool continues);
    /// Moves in the history, and shows the revision that it comes to.
    bool travel(bool (History::*move)());
    /// Moves in the history, for a caller that brings the session along itself.
    bool travel_unshown(bool (History::*move)());
    [[nodiscard]] Playback& own_playback() { return playback_; }
    void start(Scene scene, const Settings& sliders, Session::Start how = Session::Start::Playing) {
        playback_ = Playback(std::move(scene), sliders, how);
    }
    void set_origin(Origin origin) { origin_ = std::move(origin); }

private:
    History history_;
    Origin origin_;
    std::optional<Revision> saved_;
    Playback playback_;
    Gesture gesture_ = Gesture::None;
};

}  // namespace shatterbox
