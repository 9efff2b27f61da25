#include "record/clip_player.hpp"

#include <utility>

namespace shatterbox {

ClipPlayer::ClipPlayer(const Take& take, const ClipSpec& spec, Schedule schedule,
                       FrameComposer& composer)
    : schedule_(std::move(schedule)), composer_(&composer), session_(take.start()) {
    composer.set_up(spec, schedule_.framing().fading());
}

std::optional<Image> ClipPlayer::shoot(int source) {
    const auto [moment, shutter] = schedule_.exposure_of(source);
    const std::size_t actions_before = session_.log_size();
    const bool arrived = approach(session_, moment);
    const int tick = session_.stage().tick();
    effects_.notice(session_.take_events(), tick);
    const bool moving = session_.simulation().in_motion();
    if (std::exchange(was_moving_, moving) || moving || session_.log_size() != actions_before ||
        effects_.active(tick - 2) || shutter.opening ||
        schedule_.framing().fading().life_ticks > 0) {
        still_view_.reset();
    } else if (arrived && std::exchange(still_view_, moment.view) == moment.view) {
        return last_frame_;
    }
    if (!arrived) {
        return std::nullopt;
    }
    return last_frame_ = composer_->compose(session_.frame(moment.progress_to(tick)), effects_,
                                            moment.view, shutter);
}

}  // namespace shatterbox
