#include "audio/sustain.hpp"

#include <cmath>
#include <utility>

namespace shatterbox {
namespace {

// Seconds.
constexpr double kRiseTime = 0.025;
constexpr double kFallTime = 0.05;
constexpr double kDriftTime = 0.11;

constexpr double kFaintestLevel = 1e-3;

}  // namespace

void Sustain::renew(Texture texture, const Tempo& tempo) {
    texture_ = std::move(texture);
    resonator_.tune(texture_.pulse.partials, texture_.pulse.gains, tempo);
}

bool Sustain::is_over() const {
    constexpr float kFaintestRing = 1e-5F;
    return texture_.seconds <= 0 && level_ < kFaintestLevel && resonator_.level() < kFaintestRing;
}

void Sustain::pulse(Wash& wash, int offset, double level) {
    // Of pulses that come at random, most are faint and a few stand out.
    const double chance = random_.between(0, 1);
    const auto strength = static_cast<float>(
        level * std::lerp(0.1 + 3 * std::pow(chance, 6), 0.8 + 0.4 * chance, texture_.regularity));
    resonator_.strike(offset, strength);
    for (const Noise& noise : texture_.pulse.noises) {
        wash.add(noise, texture_.pulse.gains, offset, strength);
    }
    wait_ += std::lerp(-std::log(random_.between(1e-3, 1)), 1, texture_.regularity);
}

void Sustain::add_to(LaneBlock& block, Wash& wash, double speed, const Tempo& tempo) {
    const bool lasts = texture_.seconds > 0;
    const double seconds = kBlockSeconds * tempo.pace;
    texture_.seconds -= kBlockSeconds * speed;
    level_ += lasts ? (1 - level_) * kBlockSeconds / kRiseTime : -level_ * seconds / kFallTime;
    if (random_.between(0, kDriftTime) < seconds) {
        drift_goal_ = random_.between(-1, 1);
    }
    drift_ += (drift_goal_ - drift_) * seconds / kDriftTime;
    for (int band = 0; band < kBands; ++band) {
        steady_[band] +=
            (texture_.steady[band] - steady_[band]) * static_cast<float>(seconds / kFallTime);
    }
    if (level_ >= kFaintestLevel) {
        const double wandered = 1 + texture_.wander * drift_;
        const double level = level_ * wandered * std::pow(tempo.pace, -texture_.swell);
        wash.hold(steady_, texture_.pulse.gains, static_cast<float>(level));
        const double pulses = texture_.rate * wandered * kBlockSeconds *
                              std::lerp(tempo.pace, tempo.pitch, texture_.regularity);
        while (wait_ < pulses) {
            pulse(wash, std::min(kBlockLength - 1, static_cast<int>(kBlockLength * wait_ / pulses)),
                  level);
        }
        wait_ -= pulses;
    }
    resonator_.add_to(block);
}

}  // namespace shatterbox
