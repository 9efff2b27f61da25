#pragma once

#include <span>
#include <vector>

// Measures of one channel of sound at 48 kHz, for the tests and for the comparison with recordings.
namespace shatterbox {

using Mono = std::vector<double>;

/// The samples between those seconds, as far as there are any.
std::span<const double> between(std::span<const double> sound, double from, double to);

double rms_of(std::span<const double> sound);

/// The root mean square of each run of so many samples.
Mono envelope_of(std::span<const double> sound, int run);

/// The mean power in each of size / 2 even steps up to half the rate. `size` is a power of two.
Mono power_spectrum(std::span<const double> sound, int size);

/// From -1 to 1, over the length of the shorter.
double correlation_of(std::span<const double> a, std::span<const double> b);

struct SoundFigures {
    /// Milliseconds in which its level first rises from 20 dB to 6 dB under its greatest.
    double attack = 0;
    /// A second, until it has decayed. An onset is a rise of 5 dB in the treble within 2 ms.
    double onsets = 0;
    /// Hertz: the mean of its frequencies by their amplitudes, and their standard deviation.
    double centroid = 0;
    double bandwidth = 0;
    /// Seconds from its start until a thousandth of its energy is left.
    double decay = 0;
};

SoundFigures figures_of(std::span<const double> sound);

}  // namespace shatterbox
