#include "record/clip_player.hpp"

#include <utility>

namespace shatterbox {

ClipPlayer::ClipPlayer(const Take& take, const ClipSpec& spec, Schedule schedule,
                       FrameComposer& composer)
    : schedule_(std::move(schedule)),
      composer_(&composer),
      session_(take.start()),
      background_(spec.background),
      backings_(spec.optics.backings),
      videos_(*take.scene.shot.reverse ? VideoPlayers::Use::BackwardExport
                                       : VideoPlayers::Use::Export) {
    composer.set_up(spec, schedule_.framing().fading());
}

std::optional<Image> ClipPlayer::shoot(int source) {
    const auto [moment, shutter, video_seconds] = schedule_.exposure_of(source);
    const std::size_t actions_before = session_.log_size();
    const bool arrived = approach(session_, moment);
    const int tick = session_.stage().tick();
    effects_.notice(session_.take_events(), tick);
    const bool moving = session_.simulation().in_motion();
    const bool fades = schedule_.framing().fading().life_ticks > 0 ||
                       std::ranges::any_of(backings_, [](const Backing& backing) {
                           return backing.reveal_tick.has_value();
                       });
    const bool is_still = !std::exchange(was_moving_, moving) && !moving && !fades &&
                          session_.log_size() == actions_before && !effects_.active(tick - 2) &&
                          !shutter.opening;
    if (!is_still) {
        still_view_.reset();
    }
    if (!arrived) {
        return std::nullopt;
    }
    if (still_view_ == moment.view && !videos_.any()) {
        return last_frame_;
    }
    Frame frame = session_.frame(moment.progress_to(tick));
    VideoPlayers::Frames videos =
        videos_.frames_at({video_seconds}, frame, moment.view, {background_, backings_});
    if (!videos.is_exact) {
        return std::nullopt;
    }
    Image picture = composer_->compose(std::move(frame), effects_, moment.view, shutter,
                                       std::move(videos.shown));
    if (is_still && !videos_.any()) {
        still_view_ = moment.view;
        last_frame_ = picture;
    }
    return picture;
}

std::vector<std::string> ClipPlayer::take_warnings() {
    std::vector<std::string> warnings = session_.take_warnings();
    std::ranges::move(videos_.take_warnings(), std::back_inserter(warnings));
    return warnings;
}

}  // namespace shatterbox
