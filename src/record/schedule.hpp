#pragma once

#include <set>

#include "record/clip_format.hpp"
#include "record/framing.hpp"
#include "record/hit_punch.hpp"

namespace shatterbox {

/// The instant at which the shutter closes on one frame, and how long it has been open.
struct Exposure {
    Moment moment;
    Shutter shutter{};
    double video_seconds = 0;  ///< How long the videos have played.

    /// For a picture of another size.
    [[nodiscard]] Exposure resized(Vec2 size) const;
    bool operator==(const Exposure&) const = default;
};

/// When the action of a take ends.
struct Ending {
    int tick = 0;    ///< The first at which the frame is clear or all is still.
    Range fading{};  ///< The ticks over which its stragglers fade out, if any do.

    bool operator==(const Ending&) const = default;
};

/// What each frame of a clip shows. A *source* is a frame of the clip as it would be going forward
/// and untrimmed, and all seconds here are of that clip.
class Schedule {
public:
    /// Whether it must be told when the action ends.
    static bool needs_end(const Take& take);

    Schedule(const Take& take, const ClipSpec& spec, Ending ending = {});

    [[nodiscard]] const Framing& framing() const { return framing_; }
    [[nodiscard]] double fps() const { return fps_; }
    /// As it works out where it is automatic.
    [[nodiscard]] double speed() const { return speed_; }

    /// Frames before the trim, and then those that it keeps.
    [[nodiscard]] int length() const { return length_; }
    [[nodiscard]] int first() const { return first_; }
    [[nodiscard]] int count() const { return count_; }

    [[nodiscard]] int source_of(int frame) const;
    [[nodiscard]] bool runs_backward(int frame) const {
        return assemble_ ? frame < turning_frame() : reverse_ || source_of(frame) < frame;
    }
    /// The latest source of the frames that the trim keeps.
    [[nodiscard]] int last_source() const;
    /// In a clip that first assembles, the frame at which it turns from that to breaking.
    [[nodiscard]] int turning_frame() const { return (length_ - 1) / 2; }
    /// The frame that shows those seconds. Of two such, it is the one that goes forward.
    [[nodiscard]] double frame_at(double seconds) const;
    [[nodiscard]] double seconds_at(double frame) const;
    /// True for what was played in the sandbox. Otherwise videos keep the clip's own time.
    [[nodiscard]] bool plays_videos_by_ticks() const { return videos_by_ticks_; }

    /// The counts of actions at which a moment may be. The last is kAllActions.
    [[nodiscard]] std::set<std::size_t> stops() const;
    /// Where time stands still, true if that is the ramp's doing, and not the hold's or a pause's.
    [[nodiscard]] bool stops_by_ramp(double seconds) const {
        return seconds > hold_ && played_by(seconds + kRampProbe) <= played_by(seconds);
    }

    // The sound is the same at any frame rate, so these three are not rounded to the clip's frames.
    [[nodiscard]] double sound_seconds() const { return sound_seconds_; }
    /// The seconds of the sound that the trim keeps.
    [[nodiscard]] Range sound_kept() const { return {sound_start_, sound_start_ + count_ / fps_}; }
    [[nodiscard]] Schedule for_sound() const;

    [[nodiscard]] Moment moment_at(double seconds) const;
    [[nodiscard]] Exposure exposure_of(int source) const;
    /// When it first shows the tick, after the hold.
    [[nodiscard]] double seconds_of(double tick) const;

private:
    static constexpr double kRampProbe = 1e-3;  ///< Seconds.

    /// Of the scene or of its take.
    [[nodiscard]] double played_by(double seconds) const;
    [[nodiscard]] double seconds_to_play(double played) const;
    [[nodiscard]] double shutter() const { return blur_ / 360 / fps_; }
    void find_length(const Take& take, double end_tick);
    /// At which `end` seconds are played by the last frame of such a clip. The speed must be 1.
    [[nodiscard]] double speed_to_end(double end, double seconds, double fps) const;

    Framing framing_;
    HitPunch punch_;
    double fps_;
    double hold_;
    double speed_;
    double blur_;
    bool reverse_;
    bool loop_;
    bool assemble_;
    bool videos_by_ticks_;
    Ramp ramp_;
    std::vector<Cue> cues_;
    std::size_t calm_actions_;  ///< Those that the script starts with, before anything breaks.
    int length_ = 1;
    int first_ = 0;
    int count_ = 1;
    double sound_seconds_ = 0;
    double sound_start_ = 0;
    double sound_speed_ = speed_;
};

}  // namespace shatterbox
