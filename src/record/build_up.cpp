#include "record/build_up.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "fracture/local_strike.hpp"

namespace shatterbox {

int beat_of(const Settings& settings) {
    constexpr double kPauseSeconds = 0.4;
    return static_cast<int>(
        std::lround((settings[Setting::CrackTime] + kPauseSeconds) * kTicksPerSecond));
}

int build_up_ticks(const Scene& scene, const Settings& flags) {
    const SettingLayers layers{.scripted = scene.settings.over({}), .overrides = flags.over({})};
    const auto takes_all = [&](const TimedAction& timed) {
        const auto* strike = std::get_if<ShatterAction>(&timed.action);
        return strike != nullptr && layers.with(strike->settings)[Setting::Reach] == kAutomatic;
    };
    // Holes only lead up to a strike on the whole picture, if there is one.
    const bool counts_holes = std::ranges::none_of(scene.actions, takes_all);
    double power = 0;
    int tick = 0;
    for (const TimedAction& timed : scene.actions) {
        const auto* strike = std::get_if<ShatterAction>(&timed.action);
        if (strike != nullptr && power < kFullPower && (counts_holes || takes_all(timed))) {
            power += layers.with(strike->settings)[Setting::Power];
            tick = &timed == &scene.actions.front() ? 0 : timed.tick;
        }
    }
    return tick;
}

std::optional<int> burst_tick(const Scene& scene, const Settings& flags) {
    const SettingLayers layers{.scripted = scene.settings.over({}), .overrides = flags.over({})};
    std::map<std::optional<std::string>, double> powers;
    for (const TimedAction& timed : scene.actions) {
        if (is_one_of<CrumbleAction, BlastAction>(timed.action)) {
            return timed.tick;
        }
        const auto* strike = std::get_if<ShatterAction>(&timed.action);
        const Settings settings = layers.with(strike != nullptr ? strike->settings : Settings());
        if (strike == nullptr || settings[Setting::Reach] != kAutomatic) {
            continue;
        }
        double& power = powers[strike->object];
        power += settings[Setting::Power];
        if (power >= kFullPower) {
            const double wait = settings[Setting::CrackTime] + settings[Setting::CrackHold];
            return timed.tick + static_cast<int>(std::lround(wait * kTicksPerSecond));
        }
    }
    return std::nullopt;
}

double seconds_before_ramp(const Shot& shot, int ticks) {
    return ticks * kSecondsPerTick / (*shot.speed == kAutomatic ? 1 : *shot.speed);
}

void delay_ramp(Shot& shot, int ticks) {
    Ramp ramp = *shot.ramp;
    if (ticks == 0 || ramp.points.empty() || ramp.points.front().speed != 1) {
        return;
    }
    const double seconds = std::max(seconds_before_ramp(shot, ticks), -ramp.points.front().seconds);
    for (Ramp::Point& point : ramp.points) {
        point.seconds = clip_time(point.seconds + seconds);
    }
    shot.ramp = ramp;
}

void delay_camera(Shot& shot, int ticks) {
    if (CameraMove camera = *shot.camera; !camera.keys.empty()) {
        for (CameraMove::Key& key : camera.keys) {
            key.seconds = clip_time(key.seconds + seconds_before_ramp(shot, ticks));
        }
        shot.camera = camera;
    }
}

}  // namespace shatterbox
