#include "scene/shot.hpp"

#include <algorithm>

#include "scene/shot_options.hpp"

namespace shatterbox {
namespace {

double speed_of(const Shot& shot) {
    return *shot.speed == kAutomatic ? 1 : *shot.speed;
}

/// Into the clip: when the first shard of a strike at the start lets go.
double burst_seconds(const Preset& preset) {
    return *preset.shot.hold +
           (preset.settings[Setting::CrackTime] + preset.settings[Setting::CrackHold]) /
               speed_of(preset.shot);
}

}  // namespace

Shot Shot::over(const Shot& lower) const {
    Shot layered = lower;
    if (*reverse || *loop) {
        layered.reverse.reset();  // They exclude each other.
        layered.loop.reset();
    }
    for (const ShotOption& option : shot_options()) {
        if (option.given(*this)) {
            option.copy(layered, *this);
        }
    }
    return layered;
}

Preset Preset::over(const Preset& lower) const {
    Preset layered{settings.over(lower.settings), shot.over(lower.shot)};
    const double before = burst_seconds(lower);
    const double after = burst_seconds(layered);
    const double stretch = speed_of(lower.shot) / speed_of(layered.shot);
    if (!shot.ramp.given() && lower.shot.ramp.given() && (after != before || stretch != 1)) {
        Ramp moved = *lower.shot.ramp;
        for (Ramp::Point& point : moved.points) {
            point.seconds =
                std::clamp(std::round(1000 * (after + (point.seconds - before) * stretch)) / 1000,
                           0.0, kLongestClipSeconds);
        }
        layered.shot.ramp = moved;
    }
    return layered;
}

}  // namespace shatterbox
