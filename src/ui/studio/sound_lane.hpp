#pragma once

#include "ui/studio/clip_sound.hpp"
#include "ui/studio/speed_curve.hpp"

namespace shatterbox {

/// Draws the clip's waveform along the timeline, and says why if its file will have no sound.
void draw_sound_lane(const Director& director, const ClipSound& sound, const TimeAxis& axis,
                     const Bounds& lane);

}  // namespace shatterbox
