#pragma once

#include <utility>
#include <vector>

#include "record/take.hpp"
#include "sim/simulation.hpp"

namespace shatterbox {

/// Plays a take's scene forward to one cue after another.
class Playback {
public:
    /// `take` must outlive it.
    explicit Playback(const Take& take) : take_(&take), simulation_(take.scene, take.flags) {}

    [[nodiscard]] const Stage& stage() const { return simulation_.stage(); }

    /// Does at most one tick. True once the simulation is at the cue.
    bool approach(const Cue& cue);

    /// How far the cue is from the tick before (0) to the current one (1).
    [[nodiscard]] double progress(const Cue& cue) const {
        return std::clamp(cue.tick - stage().tick() + 1, 0.0, 1.0);
    }

    std::vector<Event> take_events() { return simulation_.take_events(); }

    /// Whether anything is moving, or has happened since the last call.
    bool take_change() { return std::exchange(changed_, simulation_.in_motion()) || changed_; }

private:
    const Take* take_;
    Simulation simulation_;
    std::size_t next_action_ = 0;
    bool changed_ = true;
};

}  // namespace shatterbox
