#pragma once

#include "play/pacer.hpp"
#include "ui/commands.hpp"
#include "ui/studio/camera_lane.hpp"
#include "ui/studio/clip_sound.hpp"
#include "ui/studio/speed_curve.hpp"

namespace shatterbox {

/// The clip's time along the bottom of the window: the playhead, the in and out points, the
/// strikes, the camera, the speed curve and the waveform.
class Timeline {
public:
    /// From `left` to the window's right edge. Returns its top edge.
    float draw(Director& director, const ClipSound& sound, Commands& commands, Pacer& pacer,
               float left);
    /// The clip stands still while the mouse works the timeline.
    [[nodiscard]] bool is_held() const { return is_held_; }

private:
    void draw_strikes(Director& director, const Bounds& lane);

    TimeAxis axis_;  ///< It stays as it is during a drag, which may change the clip's length.
    bool is_held_ = false;
    bool drags_strike_ = false;
    CameraLane camera_;
    SpeedCurve curve_;
};

}  // namespace shatterbox
