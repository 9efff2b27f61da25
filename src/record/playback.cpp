#include "record/playback.hpp"

namespace shatterbox {

bool Playback::approach(const Cue& cue) {
    constexpr double kRounding = 1e-6;
    const bool behind = stage().tick() < cue.tick - kRounding;
    const std::vector<TimedAction>& actions = take_->scene.actions;
    bool acted = false;
    // An action is not shown before the picture has reached its tick.
    while (next_action_ < actions.size() && actions[next_action_].tick <= stage().tick() &&
           (behind || (next_action_ < cue.actions && stage().tick() <= cue.tick + kRounding))) {
        simulation_.apply(actions[next_action_++].action);
        acted = changed_ = true;
    }
    if (behind && !acted) {
        simulation_.step();
    }
    return !behind;
}

}  // namespace shatterbox
