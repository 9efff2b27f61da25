#include "record/take.hpp"

#include <algorithm>

#include "record/played_scene.hpp"

namespace shatterbox {
namespace {

Cue between(const Cue& from, const Cue& to, double seconds) {
    const double share = (seconds - from.seconds) / (to.seconds - from.seconds);
    return {seconds, std::lerp(from.tick, to.tick, share),
            from.centre + (to.centre - from.centre) * share,
            from.extent + (to.extent - from.extent) * share, from.actions};
}

bool is_needless(const Cue& before, const Cue& middle, const Cue& after) {
    constexpr double kRounding = 1e-7;
    const Cue implied = between(before, after, middle.seconds);
    return std::abs(implied.tick - middle.tick) < kRounding && before.actions == middle.actions &&
           before.centre == middle.centre && middle.centre == after.centre &&
           before.extent == middle.extent && middle.extent == after.extent;
}

}  // namespace

Session Take::start() const {
    return checkpoint ? Session(scene, *checkpoint)
                      : Session(scene_as_played(*this), flags, Session::Start::BeforeAnyAction);
}

Cue cue_at(const std::vector<Cue>& cues, double seconds) {
    const auto after = std::ranges::upper_bound(cues, seconds, {}, &Cue::seconds);
    if (after == cues.end()) {
        Cue cue = cues.back();
        cue.tick += (seconds - cue.seconds) * kTicksPerSecond;
        return cue;
    }
    return after == cues.begin() ? cues.front() : between(*(after - 1), *after, seconds);
}

Take take_of(const Session& game, std::vector<Cue> cues) {
    // The first cue shows the end of the tick before the take's.
    const int start = static_cast<int>(std::floor(cues.front().tick)) + 1;
    Take take{game.as_replay(), {}, game.checkpoints().before(start)};
    take.scene.shot = {};
    take.scene.shot.cues = std::move(cues);
    return take;
}

bool approach(Session& session, const Moment& moment) {
    constexpr double kRounding = 1e-6;
    const int tick = session.stage().tick();
    if (tick < moment.tick - kRounding) {
        if (!session.play_script()) {
            session.step();
        }
        return false;
    }
    // An action is not shown before the picture has reached its tick.
    if (tick <= moment.tick + kRounding) {
        session.play_script(moment.actions);
    }
    return true;
}

void TakeMaker::add(Cue cue, double speed, double paused_seconds) {
    const Cue& last = cues_.back();
    cue.tick = std::max(cue.tick, last.tick);
    cue.seconds =
        last.seconds + std::max(paused_seconds, (cue.tick - last.tick) * kSecondsPerTick / speed);
    if (cues_.size() > 1 && is_needless(*(cues_.end() - 2), last, cue)) {
        cues_.pop_back();
    }
    cues_.push_back(cue);
}

}  // namespace shatterbox
