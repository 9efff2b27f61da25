#pragma once

#include <deque>
#include <memory>

#include "play/sandbox.hpp"
#include "record/tick_snapshot.hpp"

namespace shatterbox {

/// Keeps what the last ten seconds of a game looked like, and goes back into them.
class Rewinder {
public:
    /// After a frame's ticks, and before the player acts on what it shows.
    void follow(const Sandbox& sandbox, const Effects& effects);

    [[nodiscard]] bool can_go_back() const { return !snapshots_.empty(); }
    /// Shows what is so many ticks further back.
    void go_back(double ticks);
    /// Null while the game itself is shown.
    [[nodiscard]] const TickSnapshot* shown() const {
        return wanted_tick_ ? &snapshots_.back() : nullptr;
    }
    [[nodiscard]] double seconds_back() const;
    /// The game goes on from what is shown, once its sandbox has caught up.
    void resume(Sandbox& sandbox);
    [[nodiscard]] bool resuming() const { return resuming_; }
    /// Shows the game again.
    void stop();

private:
    void drop_oldest();

    std::weak_ptr<const Session> session_;
    std::deque<TickSnapshot> snapshots_;
    std::size_t bytes_ = 0;
    std::optional<double> wanted_tick_;
    int left_tick_ = 0;
    bool resuming_ = false;
};

}  // namespace shatterbox
