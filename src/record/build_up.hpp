#pragma once

#include <optional>

#include "scene/scene.hpp"

namespace shatterbox {

// These time the strikes on one picture when each breaks only a part of it.

/// The ticks from one such strike to the next, so that its cracks are seen to run.
int beat_of(const Settings& settings);

/// The tick of the strike that breaks the picture after weaker ones, or of the last if none does.
/// Holes count only if no strike takes the whole picture. It is 0 if the first strike breaks it.
int build_up_ticks(const Scene& scene, const Settings& flags = {});

/// The tick at which the first object falls apart, or nothing if the script only makes holes and
/// cracks.
std::optional<int> burst_tick(const Scene& scene, const Settings& flags = {});

/// The seconds of the clip that so many ticks take before its ramp begins.
double seconds_before_ramp(const Shot& shot, int ticks);

/// Moves a ramp that starts at full speed by so many ticks, to keep its place against the burst.
void delay_ramp(Shot& shot, int ticks);
/// Moves the camera's keys for the same reason.
void delay_camera(Shot& shot, int ticks);

}  // namespace shatterbox
