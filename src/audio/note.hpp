#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "audio/block.hpp"
#include "geometry/vec.hpp"
#include "scene/settings.hpp"

namespace shatterbox {

constexpr double kHighestHertz = 20000;

/// A pure tone that dies away.
struct Partial {
    double hertz = 0;
    double amplitude = 0;
    double seconds = 0;  ///< For it to fall to a third.
};

/// Noise is made in so many bands, each a fifth above the last.
constexpr int kBands = 16;
constexpr double kLowestBandHertz = 40;
constexpr double kBandRatio = 1.5;

/// The power in each band.
using Spectrum = std::array<float, kBands>;

/// The share of the power at that frequency that is left of a sound within `band`.
double share_within(Range band, double hertz);

/// Of noise within `band`, whose root mean square is `amplitude`.
Spectrum spectrum_of(Range band, double amplitude);

/// A burst of noise that dies away.
struct Noise {
    Spectrum spectrum{};
    double seconds = 0;  ///< For its amplitude to fall to a third.
};

/// Of the same power, bands and length.
Noise noise_like(std::span<const Partial> partials);

/// All that sounds from one knock.
struct Note {
    std::vector<Partial> partials{};
    std::vector<Noise> noises{};
    Stereo gains{0.707F, 0.707F};
};

/// A sound that goes on: a train of small knocks over a steady noise.
struct Texture {
    Note pulse{};
    double rate = 0;        ///< Pulses a second.
    double regularity = 0;  ///< From 0, at random, to 1, which makes a pitch of them.
    double wander = 0;      ///< The share by which its rate and its level drift.
    Spectrum steady{};
    /// It is louder in slow motion, by the speed to the minus this power.
    double swell = 0;
    double seconds = 0;      ///< Of the simulation, for which it lasts.
    std::uint64_t name = 0;  ///< A later one of the same name takes its place.
};

/// What slow motion does to all sound.
struct Tempo {
    double pitch = 1;  ///< Times each frequency.
    double pace = 1;   ///< Times each rate of decay.

    /// `speed` is in simulated seconds to the second. Sound that was lowered as far as time is
    /// slowed would be only a rumble, and fast motion leaves it as it is.
    static Tempo at_speed(double speed);
    bool operator==(const Tempo&) const = default;
};

}  // namespace shatterbox
