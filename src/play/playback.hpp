#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "play/session.hpp"

namespace shatterbox {

/// The session that a document shows. While that is a replay of the game, the game itself is kept
/// as it was left.
class Playback {
public:
    /// A session that starts before any action is only looked at, and so is never a replay.
    Playback(Scene scene, const Settings& sliders, Session::Start start);

    [[nodiscard]] const std::shared_ptr<Session>& shown() const { return shown_; }
    [[nodiscard]] Session& game() const { return game_ ? *game_ : *shown_; }
    [[nodiscard]] bool shows_game() const { return !game_; }
    /// True while it shows a replay: of the game, or the one that the scene itself is.
    [[nodiscard]] bool replaying() const { return game_ || recorded_ticks_; }
    [[nodiscard]] int replay_length() const { return end_tick() - replay_start_; }
    [[nodiscard]] int ticks_to_end() const {
        return std::max(0, end_tick() - shown_->stage().tick());
    }

    void advance();
    /// Plays the game again. At its end the replay becomes the game, unless a referee has judged
    /// it.
    void replay();
    /// Plays the game again up to the start of `tick`, where that becomes the game.
    void rewind(int tick);
    /// Shows the game as it was left.
    void leave_replay() { shown_ = game_ ? std::exchange(game_, nullptr) : shown_; }
    /// Notes that the scene's script starts at the present tick.
    void note_script_start();
    /// Moves them in the game as well as in its replay. False if the level refuses them.
    bool move_sliders(const Settings& changes);

private:
    [[nodiscard]] int end_tick() const {
        return std::max(game_ ? game_end_ : 0,
                        recorded_ticks_ ? script_start_ + *recorded_ticks_ : 0);
    }
    void show_replay(Session replay, int end);
    void take_over_if_at_end();

    std::shared_ptr<Session> shown_;
    std::shared_ptr<Session> game_;
    std::optional<int> recorded_ticks_;  ///< The length of a scene that was saved as a replay.
    // These are ticks of the session.
    int script_start_ = 0;
    int replay_start_ = 0;
    int game_end_ = 0;
};

}  // namespace shatterbox
