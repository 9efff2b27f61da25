#include "record/schedule.hpp"

#include <algorithm>

#include "record/played_scene.hpp"

namespace shatterbox {
namespace {

constexpr double kLongestSeconds = 1e6;

int frames_in(double seconds, double fps) {
    return std::max(1, static_cast<int>(std::lround(seconds * fps)));
}

/// What the break leaves, a layer or a video that it has uncovered, is seen clear for a while.
double seconds_to_linger(const Take& take) {
    const Shot& shot = take.scene.shot;
    // At an automatic speed it is a transition, after which an editor carries on.
    if (*shot.speed == kAutomatic || *shot.reverse || *shot.loop || *shot.assemble) {
        return 0;
    }
    const bool leaves_layer =
        !has_fill(take) && std::ranges::any_of(take.scene.objects, [](const SceneObject& layer) {
            return layer.role != LayerRole::Breaks;
        });
    const std::shared_ptr<const Sprite>& background = shot.background->picture;
    return leaves_layer || (background && background->plays() && covers_frame(take)) ? 1 : 0;
}

/// The least time at which `rising` has reached `wanted`.
template <class Rising>
double time_to_reach(double wanted, double low, Rising rising) {
    constexpr int kHalvings = 60;
    double high = kLongestSeconds;
    wanted = std::min(wanted, rising(high));  // A ramp may stop for good.
    for (int i = 0; i < kHalvings; ++i) {
        const double middle = (low + high) / 2;
        (rising(middle) < wanted ? low : high) = middle;
    }
    return high;
}

}  // namespace

bool Schedule::needs_end(const Take& take) {
    const Shot& shot = take.scene.shot;
    return shot.cues->empty() && (*shot.seconds == kAutomatic || *shot.speed == kAutomatic);
}

Schedule::Schedule(const Take& take, const ClipSpec& spec, Ending ending)
    : framing_(take, spec.size),
      punch_(take, spec),
      fps_(spec.fps),
      hold_(*take.scene.shot.hold),
      speed_(*take.scene.shot.speed == kAutomatic ? 1 : *take.scene.shot.speed),
      blur_(*take.scene.shot.blur),
      reverse_(*take.scene.shot.reverse),
      loop_(*take.scene.shot.loop),
      assemble_(*take.scene.shot.assemble),
      videos_by_ticks_(!take.scene.shot.cues->empty() || take.scene.is_replay),
      ramp_(*take.scene.shot.ramp),
      cues_(*take.scene.shot.cues),
      calm_actions_(std::ranges::find_if(take.scene.actions, breaks, &TimedAction::action) -
                    take.scene.actions.begin()) {
    if (needs_end(take)) {
        framing_.fade_out_over(ending.fading);
    }
    find_length(take, ending.tick);
    const Range trim = *take.scene.shot.trim;
    const auto nearest = [this](double seconds, int least, int most) {
        return static_cast<int>(std::clamp<double>(std::round(seconds * fps_), least, most));
    };
    first_ = nearest(trim.min, 0, length_ - 1);
    count_ = (trim.max > 0 ? nearest(trim.max, first_ + 1, length_) : length_) - first_;
    sound_start_ = std::min(trim.min, (first_ + 0.5) / fps_);
}

void Schedule::find_length(const Take& take, double end_tick) {
    constexpr double kRounding = 1e-6;
    const Shot& shot = take.scene.shot;
    const double end = cues_.empty() ? end_tick * kSecondsPerTick : cues_.back().seconds;
    const bool is_stated = shot.seconds.given() && *shot.seconds != kAutomatic;
    if (!is_stated && (!cues_.empty() || (take.scene.is_replay && !shot.seconds.given()))) {
        sound_seconds_ = seconds_to_play(cues_.empty() ? take.scene.ticks * kSecondsPerTick : end) *
                         (loop_ || assemble_ ? 2 : 1);
        length_ = frames_in(sound_seconds_, fps_);
    } else if (*shot.seconds == kAutomatic) {
        // If the ramp stops the action for good, the camera may still go round it.
        const double camera_end = played_by(kLongestSeconds) < end ? framing_.camera().end() : 0;
        const double seconds =
            std::max(seconds_to_play(end) + seconds_to_linger(take), camera_end) + shutter();
        const auto last =
            static_cast<int>(std::ceil(std::min(kLongestClipSeconds, seconds) * fps_ - kRounding));
        length_ = std::max(1, loop_ ? 2 * last : (assemble_ ? 2 : 1) * last + 1);
        sound_seconds_ = length_ / fps_;
    } else {
        sound_seconds_ = *shot.seconds;
        length_ = frames_in(*shot.seconds, fps_);
        if (*shot.speed == kAutomatic) {
            sound_speed_ = speed_to_end(end, *shot.seconds, *Shot().fps);
            speed_ = speed_to_end(end, *shot.seconds, fps_);
        }
    }
}

double Schedule::speed_to_end(double end, double seconds, double fps) const {
    const int length = frames_in(seconds, fps);
    const int last = loop_ ? length / 2 : (length - 1) / (assemble_ ? 2 : 1);
    const double played = played_by(last / fps - blur_ / 360 / fps);
    return played > 0 && end > 0 ? std::min(end / played, kLongestClipSeconds) : 1;
}

Schedule Schedule::for_sound() const {
    Schedule other = *this;
    other.speed_ = sound_speed_;
    return other;
}

std::set<std::size_t> Schedule::stops() const {
    std::set<std::size_t> stops{moment_at(0).actions, kAllActions};
    for (const Cue& cue : cues_) {
        stops.insert(cue.actions);
    }
    return stops;
}

double Schedule::played_by(double seconds) const {
    return seconds > hold_ ? speed_ * (ramp_.played_by(seconds) - ramp_.played_by(hold_)) : 0;
}

double Schedule::seconds_to_play(double played) const {
    return time_to_reach(played, hold_, [this](double seconds) { return played_by(seconds); });
}

double Schedule::seconds_of(double tick) const {
    return time_to_reach(tick, hold_, [this](double seconds) { return moment_at(seconds).tick; });
}

int Schedule::source_of(int frame) const {
    return static_cast<int>(std::lround(seconds_at(frame) * fps_));
}

int Schedule::last_source() const {
    const int last = first_ + count_ - 1;
    return std::max(
        {source_of(first_), source_of(std::clamp(length_ / 2, first_, last)), source_of(last)});
}

double Schedule::frame_at(double seconds) const {
    return reverse_ ? length_ - 1 - seconds * fps_
                    : (assemble_ ? turning_frame() : 0) + seconds * fps_;
}

double Schedule::seconds_at(double frame) const {
    if (reverse_) {
        frame = length_ - 1 - frame;
    } else if (loop_) {
        frame = std::min(frame, length_ - frame);
    } else if (assemble_) {
        frame = std::abs(frame - turning_frame());
    }
    return std::max(0.0, frame / fps_);
}

Moment Schedule::moment_at(double seconds) const {
    const double played = played_by(seconds);
    if (!cues_.empty()) {
        const Cue cue = cue_at(cues_, played);
        return {std::min<double>(cue.tick, kMaxTicks), cue.actions, framing_.view_at(seconds, cue)};
    }
    const bool is_before = seconds < hold_ || seconds <= 0;
    const double tick = std::min<double>(played * kTicksPerSecond, kMaxTicks);
    return {tick, is_before ? calm_actions_ : kAllActions,
            punch_.applied_to(framing_.view_at(seconds), tick)};
}

// The shutter closes at the frame's time, so that the first frame is always sharp.
Exposure Schedule::exposure_of(int source) const {
    const double seconds = source / fps_;
    const Moment last = moment_at(seconds);
    const Moment first = moment_at(std::max(0.0, seconds - shutter()));
    // Footage that ran backward would give a reveal away.
    const double video_seconds = reverse_ ? std::max(0, length_ - 1 - source) / fps_ : seconds;
    return {last,
            {last.tick - first.tick,
             first.view == last.view ? std::nullopt : std::optional(first.view)},
            videos_by_ticks_ ? last.tick * kSecondsPerTick : video_seconds};
}

Exposure Exposure::resized(Vec2 size) const {
    Exposure other = *this;
    other.moment.view = moment.view.resized(size);
    if (shutter.opening) {
        other.shutter.opening = shutter.opening->resized(size);
    }
    return other;
}

}  // namespace shatterbox
