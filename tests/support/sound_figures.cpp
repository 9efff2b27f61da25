#include "support/sound_figures.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

#include "audio/block.hpp"

namespace shatterbox {
namespace {

using Complex = std::complex<double>;

/// The fast Fourier transform, in place. `turns` are the first half of the roots of unity.
void transform(std::vector<Complex>& values, const std::vector<Complex>& turns) {
    const std::size_t size = values.size();
    for (std::size_t i = 1, mirrored = 0; i < size; ++i) {
        std::size_t bit = size / 2;
        for (; (mirrored & bit) != 0; bit /= 2) {
            mirrored ^= bit;
        }
        mirrored ^= bit;
        if (i < mirrored) {
            std::swap(values[i], values[mirrored]);
        }
    }
    for (std::size_t half = 1; half < size; half *= 2) {
        for (std::size_t first = 0; first < size; first += 2 * half) {
            for (std::size_t i = 0; i < half; ++i) {
                const Complex turned = values[first + half + i] * turns[i * size / (2 * half)];
                values[first + half + i] = values[first + i] - turned;
                values[first + i] += turned;
            }
        }
    }
}

double energy_in(std::span<const double> sound) {
    return std::inner_product(sound.begin(), sound.end(), sound.begin(), 0.0);
}

int count_onsets(std::span<const double> sound) {
    constexpr int kRun = kSampleRate / 500;
    constexpr std::size_t kRunsBefore = 4;
    constexpr double kRise = 1.78;
    Mono treble(sound.size());
    std::adjacent_difference(sound.begin(), sound.end(), treble.begin());
    const Mono levels = envelope_of(treble, kRun);
    int count = 0;
    for (std::size_t i = kRunsBefore; i < levels.size(); ++i) {
        if (levels[i] > kRise * rms_of(std::span(levels).subspan(i - kRunsBefore, kRunsBefore))) {
            ++count;
            i += kRunsBefore - 1;
        }
    }
    return count;
}

}  // namespace

std::span<const double> between(std::span<const double> sound, double from, double to) {
    const auto place = [&](double seconds) {
        return std::min(sound.size(), static_cast<std::size_t>(std::lround(seconds * kSampleRate)));
    };
    return sound.subspan(place(from), place(to) - place(from));
}

double rms_of(std::span<const double> sound) {
    return std::sqrt(energy_in(sound) /
                     static_cast<double>(std::max<std::size_t>(1, sound.size())));
}

Mono envelope_of(std::span<const double> sound, int run) {
    Mono levels;
    for (; std::ssize(sound) >= run; sound = sound.subspan(run)) {
        levels.push_back(rms_of(sound.first(run)));
    }
    return levels;
}

Mono power_spectrum(std::span<const double> sound, int size) {
    std::vector<Complex> turns(size / 2);
    Mono window(size);
    for (int i = 0; i < size; ++i) {
        turns[i / 2] = std::polar(1.0, -2 * std::numbers::pi * std::floor(i / 2.0) / size);
        window[i] = std::sin(std::numbers::pi * (i + 0.5) / size);
    }
    Mono power(size / 2);
    std::vector<Complex> values(size);
    // The windows overlap by half, and each sample counts the same.
    for (std::ptrdiff_t first = -size / 2; first < std::ssize(sound); first += size / 2) {
        for (int i = 0; i < size; ++i) {
            const bool is_within = first + i >= 0 && first + i < std::ssize(sound);
            values[i] = is_within ? sound[first + i] * window[i] : 0;
        }
        transform(values, turns);
        for (int i = 0; i < size / 2; ++i) {
            power[i] += std::norm(values[i]) / static_cast<double>(sound.size());
        }
    }
    return power;
}

double correlation_of(std::span<const double> a, std::span<const double> b) {
    a = a.first(std::min(a.size(), b.size()));
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) /
           std::sqrt(energy_in(a) * energy_in(b.first(a.size())));
}

SoundFigures figures_of(std::span<const double> sound) {
    constexpr int kRun = kSampleRate / 200;
    constexpr int kWindow = 1024;
    const Mono levels = envelope_of(sound, kRun);
    const auto first_above = [&, most = std::ranges::max(levels)](double share) {
        return std::ranges::find_if(levels, [&](double level) { return level >= share * most; }) -
               levels.begin();
    };
    SoundFigures figures;
    figures.attack =
        1000.0 * static_cast<double>(first_above(0.5) - first_above(0.1)) * kRun / kSampleRate;
    sound = sound.subspan(first_above(0.1) * kRun);
    std::size_t length = sound.size();
    for (double left = energy_in(sound) / 1000; left > 0; left -= sound[length] * sound[length]) {
        --length;
    }
    sound = sound.first(length);
    figures.decay = static_cast<double>(length) / kSampleRate;
    figures.onsets = count_onsets(sound) / figures.decay;
    double total = 0;
    double squares = 0;
    double hertz = 0;
    for (const double power : power_spectrum(sound, kWindow)) {
        total += std::sqrt(power);
        figures.centroid += std::sqrt(power) * hertz;
        squares += std::sqrt(power) * hertz * hertz;
        hertz += 1.0 * kSampleRate / kWindow;
    }
    figures.centroid /= total;
    figures.bandwidth = std::sqrt(squares / total - figures.centroid * figures.centroid);
    return figures;
}

}  // namespace shatterbox
