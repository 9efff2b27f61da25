#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "geometry/view.hpp"
#include "play/session.hpp"

namespace shatterbox {

/// All that a clip is made from: a scene, with the shot that says how it is filmed.
struct Take {
    Scene scene;
    Settings flags{};
    /// Of the game that the scene is a replay of, and before the first cue. It saves playing it
    /// all.
    std::shared_ptr<const Checkpoint> checkpoint{};
    bool of_picture = false;  ///< The scene was made for one, and its walls are the frame's sides.

    [[nodiscard]] Settings settings() const { return flags.over(scene.settings.over({})); }
    [[nodiscard]] Session start() const;
};

/// Of a game that has been played. There is at least one cue, and the first is at 0 seconds.
Take take_of(const Session& game, std::vector<Cue> cues);

/// Between the cues, of which there is at least one. After the last, time runs on.
Cue cue_at(const std::vector<Cue>& cues, double seconds);

/// What a clip shows at one instant.
struct Moment {
    double tick = 0;                    ///< Fractional between two ticks.
    std::size_t actions = kAllActions;  ///< As for a cue.
    View view{};

    /// Through the tick that ends at `end_tick`, from 0 to 1.
    [[nodiscard]] double progress_to(int end_tick) const {
        return std::clamp(tick - end_tick + 1, 0.0, 1.0);
    }
    bool operator==(const Moment&) const = default;
};

/// Plays toward the moment, by at most one tick. True once the session is there.
bool approach(Session& session, const Moment& moment);

/// Notes a cue for each frame of the window, and keeps those at which something changes. It counts
/// simulated time, so a machine that could not keep up still gives a take at full speed.
class TakeMaker {
public:
    explicit TakeMaker(const Cue& first) : cues_{first} {}

    /// `paused_seconds` is real time that passed while the simulation was paused.
    void add(Cue cue, double speed, double paused_seconds);
    [[nodiscard]] const std::vector<Cue>& cues() const { return cues_; }

private:
    std::vector<Cue> cues_;
};

}  // namespace shatterbox
