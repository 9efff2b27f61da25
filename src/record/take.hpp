#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "geometry/view.hpp"
#include "play/session.hpp"

namespace shatterbox {

/// What a clip shows at one moment.
struct Cue {
    double seconds = 0;  ///< Into the clip.
    double tick = 0;     ///< Fractional between two ticks.
    View view{};
    /// No more of the scene's actions than this have happened. It tells apart those of one tick.
    std::size_t actions = std::numeric_limits<std::size_t>::max();
};

/// A scene, and how time and the camera move through it.
struct Take {
    Scene scene;
    Settings flags;
    std::vector<Cue> cues;  ///< In order, from 0 seconds. There is at least one.
    /// Of the game that the scene is a replay of, and before the first cue. It saves playing it
    /// all.
    std::shared_ptr<const Checkpoint> checkpoint{};

    [[nodiscard]] double seconds() const { return cues.back().seconds; }
    [[nodiscard]] Cue cue_at(double seconds) const;
    [[nodiscard]] Session start() const {
        return checkpoint ? Session(scene, *checkpoint)
                          : Session(scene, flags, Session::Start::BeforeAnyAction);
    }
};

/// Of a game that has been played.
Take take_of(const Session& game, std::vector<Cue> cues);

/// Plays toward the cue, by at most one tick. True once the session is there.
bool approach(Session& session, const Cue& cue);

/// Notes a cue for each frame of the window. It counts simulated time, so a machine that could not
/// keep up still gives a take at full speed.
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
