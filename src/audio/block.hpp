#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

namespace shatterbox {

constexpr int kSampleRate = 48000;
constexpr int kChannels = 2;

/// All sound is made so many samples at a time.
constexpr int kBlockLength = 64;
constexpr double kBlockSeconds = 1.0 * kBlockLength / kSampleRate;

using Stereo =
    std::array<float, kChannels>;  ///< A sample or a gain, left and right. Full scale is 1.
using Block = std::array<Stereo, kBlockLength>;

inline float peak_of(std::span<const Stereo> block) {
    float peak = 0;
    for (const Stereo& sample : block) {
        peak = std::max({peak, std::abs(sample[0]), std::abs(sample[1])});
    }
    return peak;
}

/// Multiplies it by a gain that goes evenly from one value to the other.
inline void fade(Block& block, float from, float to) {
    const float step = (to - from) / kBlockLength;
    for (Stereo& sample : block) {
        from += step;
        sample = {sample[0] * from, sample[1] * from};
    }
}

/// A sound fades in and out over so many blocks where it is cut, or it would click.
constexpr int kFadeBlocks = 3;

/// `samples` are those from `first` on of a sound that is cut to that length.
inline void fade_at_cuts(std::span<Stereo> samples, std::int64_t first, std::int64_t length) {
    for (Stereo& sample : samples) {
        const auto to_cut = static_cast<float>(std::min(first, length - 1 - first));
        const float gain = std::clamp(to_cut / (kFadeBlocks * kBlockLength), 0.0F, 1.0F);
        sample = {sample[0] * gain, sample[1] * gain};
        ++first;
    }
}

inline void mix_into(Block& sum, const Block& block) {
    for (int i = 0; i < kBlockLength; ++i) {
        sum[i] = {sum[i][0] + block[i][0], sum[i][1] + block[i][1]};
    }
}

inline double gain_of_decibels(double decibels) {
    return std::pow(10, decibels / 20);
}

}  // namespace shatterbox
