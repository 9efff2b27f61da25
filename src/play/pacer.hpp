#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/scene.hpp"

namespace shatterbox {

/// Turns wall-clock time into whole ticks.
class Pacer {
public:
    /// A machine that would need more than this in one frame slows the simulation instead.
    static constexpr int kMaxTicksPerFrame = 4;

    [[nodiscard]] bool paused() const { return paused_; }
    void pause() { paused_ = true; }
    void resume() { paused_ = false; }
    void toggle_pause() { paused_ = !paused_; }

    /// Simulated seconds to the real second.
    [[nodiscard]] double speed() const { return speed_; }
    void set_speed(double speed) { speed_ = speed; }

    /// Pauses, with one tick owed.
    void single_step() {
        paused_ = true;
        ++steps_owed_;
    }

    int ticks_due(double elapsed_seconds) {
        if (paused_) {
            progress_ = 1;
            return std::exchange(steps_owed_, 0);
        }
        const double ticks = progress_ + elapsed_seconds * speed_ * kTicksPerSecond;
        progress_ = ticks - std::floor(ticks);
        return static_cast<int>(std::min<double>(ticks, kMaxTicksPerFrame));
    }

    /// How far the picture is from the tick before (0) to the current one (1).
    [[nodiscard]] double progress() const { return progress_; }

private:
    bool paused_ = false;
    int steps_owed_ = 0;
    double speed_ = 1;
    double progress_ = 1;
};

}  // namespace shatterbox
