#include "audio/note.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace shatterbox {

// Each side falls by 12 dB an octave.
double share_within(Range band, double hertz) {
    const double below = band.min * band.min / (hertz * hertz);
    const double above = hertz * hertz / (band.max * band.max);
    return 1 / ((1 + below * below) * (1 + above * above));
}

Spectrum spectrum_of(Range band, double amplitude) {
    Spectrum spectrum{};
    double hertz = kLowestBandHertz;
    for (float& power : spectrum) {
        power = static_cast<float>(share_within(band, hertz));
        hertz *= kBandRatio;
    }
    const double scale = amplitude * amplitude / std::reduce(spectrum.begin(), spectrum.end());
    for (float& power : spectrum) {
        power *= static_cast<float>(scale);
    }
    return spectrum;
}

Noise noise_like(std::span<const Partial> partials) {
    Noise noise;
    double total = 1e-30;
    double energy = 0;
    for (const Partial& partial : partials) {
        const double power = partial.amplitude * partial.amplitude / 2;
        const auto band = static_cast<int>(
            std::lround(std::log(partial.hertz / kLowestBandHertz) / std::log(kBandRatio)));
        noise.spectrum[std::clamp(band, 0, kBands - 1)] += static_cast<float>(power);
        total += power;
        energy += power * partial.seconds;
    }
    noise.seconds = energy / total;
    return noise;
}

Tempo Tempo::at_speed(double speed) {
    constexpr double kSlowestHeard = 0.05;
    const double heard = std::clamp(speed, kSlowestHeard, 1.0);
    return {std::pow(heard, 0.4), std::pow(heard, 0.75)};
}

}  // namespace shatterbox
