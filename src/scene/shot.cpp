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

Heading Heading::of(Vec3 unit) {
    return {std::atan2(unit.x, unit.z) / kRadiansPerDegree,
            std::asin(std::clamp(unit.y, -1.0, 1.0)) / kRadiansPerDegree};
}

Vec3 Heading::unit() const {
    const Vec2 round = direction(azimuth * kRadiansPerDegree);
    const Vec2 up = direction(elevation * kRadiansPerDegree);
    return {round.y * up.x, up.y, round.x * up.x};
}

Without Without::over(const Without& lower) const {
    if (clears) {
        return *this;
    }
    Without both = lower;
    for (const LookSwitch& part : kLookSwitches) {
        both.look.*part.member = lower.look.*part.member && look.*part.member;
    }
    return both;
}

Shot Shot::over(const Shot& lower) const {
    Shot layered = lower;
    if (*reverse || *loop || *assemble) {
        layered.reverse.reset();  // They exclude each other.
        layered.loop.reset();
        layered.assemble.reset();
    }
    for (const ShotOption& option : shot_options()) {
        if (option.given(*this)) {
            option.copy(layered, *this);
        }
    }
    if (without.given()) {
        layered.without = without->over(*lower.without);
    }
    return layered;
}

Preset Preset::over(const Preset& lower) const {
    Preset layered{settings.over(lower.settings), shot.over(lower.shot)};
    // A hold that was meant for a longer way would leave no time for the break.
    const Shot& made = layered.shot;
    const double way = *made.seconds / (*made.loop || *made.assemble ? 2 : 1);
    if (!shot.hold.given() && *made.seconds != kAutomatic && *made.hold > way / 2 &&
        (*shot.loop || *shot.assemble || (shot.seconds.given() && *made.speed == kAutomatic))) {
        layered.shot.hold = clip_time(way / 3);
    }
    const double before = burst_seconds(lower);
    const double after = burst_seconds(layered);
    const double stretch = speed_of(lower.shot) / speed_of(layered.shot);
    if (after == before && stretch == 1) {
        return layered;
    }
    const auto moved = [&](auto points) {
        for (auto& point : points) {
            point.seconds = clip_time(after + (point.seconds - before) * stretch);
        }
        return points;
    };
    if (!shot.ramp.given() && lower.shot.ramp.given()) {
        layered.shot.ramp = Ramp{moved(lower.shot.ramp->points)};
    }
    if (!shot.camera.given() && lower.shot.camera.given()) {
        layered.shot.camera = CameraMove{moved(lower.shot.camera->keys)};
    }
    return layered;
}

}  // namespace shatterbox
