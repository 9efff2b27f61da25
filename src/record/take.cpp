#include "record/take.hpp"

#include <algorithm>

namespace shatterbox {

Cue Take::cue_at(double seconds) const {
    const auto after = std::ranges::upper_bound(cues, seconds, {}, &Cue::seconds);
    if (after == cues.end() || after == cues.begin()) {
        return after == cues.end() ? cues.back() : cues.front();
    }
    Cue cue = *(after - 1);
    const double share = (seconds - cue.seconds) / (after->seconds - cue.seconds);
    cue.seconds = seconds;
    cue.tick = std::lerp(cue.tick, after->tick, share);
    cue.view.centre = glm::mix(cue.view.centre, after->view.centre, share);
    cue.view.pixels_per_metre =
        std::lerp(cue.view.pixels_per_metre, after->view.pixels_per_metre, share);
    return cue;
}

Take take_of(const Session& game, std::vector<Cue> cues) {
    // The first cue shows the end of the tick before the take's.
    const int start = static_cast<int>(std::floor(cues.front().tick)) + 1;
    return {game.as_replay(), {}, std::move(cues), game.checkpoints().before(start)};
}

bool approach(Session& session, const Cue& cue) {
    constexpr double kRounding = 1e-6;
    const int tick = session.stage().tick();
    if (tick < cue.tick - kRounding) {
        if (!session.play_script()) {
            session.step();
        }
        return false;
    }
    // An action is not shown before the picture has reached its tick.
    if (tick <= cue.tick + kRounding) {
        session.play_script(cue.actions);
    }
    return true;
}

void TakeMaker::add(Cue cue, double speed, double paused_seconds) {
    const Cue& last = cues_.back();
    cue.tick = std::max(cue.tick, last.tick);
    cue.seconds =
        last.seconds + std::max(paused_seconds, (cue.tick - last.tick) * kSecondsPerTick / speed);
    cues_.push_back(cue);
}

}  // namespace shatterbox
