#include "record/sound_player.hpp"

#include <algorithm>
#include <utility>

#include "audio/voicing.hpp"

namespace shatterbox {

SoundPlayer::SoundPlayer(const Take& take, const Schedule& schedule)
    : schedule_(schedule.for_sound()),
      session_(take.start()),
      stops_(schedule.stops()),
      first_tick_(schedule_.moment_at(0).tick),
      start_(schedule_.moment_at(0)) {}

void SoundPlayer::collect(std::size_t actions) {
    for (const Excitation& excitation : session_.take_excitations()) {
        if (excitation.tick >= first_tick_) {
            waiting_.push_back({excitation, actions});
        }
    }
}

void SoundPlayer::play_tick() {
    if (session_.play_script(*stops_.upper_bound(session_.actions_played()))) {
        collect(session_.actions_played());
    } else {
        session_.step();
        collect(kAllActions);  // A step comes after all the actions of the tick that it leaves.
    }
}

std::optional<Block> SoundPlayer::next() {
    constexpr double kRounding = 1e-6;
    const double seconds = static_cast<double>(mixer_.now()) / kSampleRate;
    const Moment end = schedule_.moment_at(seconds + kBlockSeconds);
    // A step tells what happened since the tick before it.
    if (session_.stage().tick() <= end.tick + kRounding) {
        play_tick();
        return std::nullopt;
    }
    const double ticks = end.tick - start_.tick;
    std::erase_if(waiting_, [&](const Waiting& each) {
        const double tick = each.excitation.tick;
        if (tick > end.tick + kRounding ||
            (tick > end.tick - kRounding && each.actions > end.actions)) {
            return false;
        }
        const double share = ticks > 0 ? std::clamp((tick - start_.tick) / ticks, 0.0, 1.0) : 0;
        // All is heard a little late, so that the fade at a clip's start spares a strike there.
        mixer_.play(sound_of(each.excitation, end.view),
                    mixer_.now() + std::lround((kFadeBlocks + share) * kBlockLength));
        return true;
    });
    mixer_.set_room(room_at(session_.stage().settings().whole(Setting::Room)).acoustics);
    const bool is_paused = ticks <= 0 && !schedule_.stops_by_ramp(seconds);
    mixer_.set_speed(is_paused ? 1 : ticks * kSecondsPerTick / kBlockSeconds);
    start_ = end;
    return mixer_.render();
}

}  // namespace shatterbox
