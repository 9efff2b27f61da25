#include "audio/reverb.hpp"

#include <algorithm>
#include <cmath>

namespace shatterbox {
namespace {

constexpr double kSpeedOfSound = 343;
/// Of the way between the walls. No two are in a simple ratio, or their echoes would coincide.
constexpr std::array kPaths{0.431, 0.509, 0.599, 0.691, 0.811, 0.937, 1.069, 1.231};
/// Samples, for each channel.
constexpr std::array<std::array<int, 3>, kChannels> kDiffusions{{{83, 211, 349}, {107, 179, 397}}};
constexpr float kDiffusion = 0.62F;
constexpr double kTrebleHertz = 6000;
constexpr float kFaintestEcho = 1e-6F;

using Signal = std::array<float, kBlockLength>;

/// Gives each signal an equal share of all of them, and keeps their energy times their number.
void scatter(std::array<Signal, kPaths.size()>& signals) {
    for (std::size_t half = 1; half < signals.size(); half *= 2) {
        for (std::size_t first = 0; first < signals.size(); ++first) {
            for (int i = 0; (first & half) == 0 && i < kBlockLength; ++i) {
                const float other = signals[first + half][i];
                signals[first + half][i] = signals[first][i] - other;
                signals[first][i] += other;
            }
        }
    }
}

/// Of a one-pole low-pass filter that leaves that share of the amplitude at kTrebleHertz.
double pole_for(double share) {
    const double power = std::min(0.9999, share * share);
    const double middle =
        (1 - power * std::cos(2 * kPi * kTrebleHertz / kSampleRate)) / (1 - power);
    return middle - std::sqrt(middle * middle - 1);
}

}  // namespace

Signal Reverb::Delay::read() const {
    Signal block{};
    const std::size_t before_end = std::min(block.size(), samples.size() - place);
    std::copy_n(&samples[place], before_end, block.data());
    std::copy_n(samples.data(), block.size() - before_end, block.data() + before_end);
    return block;
}

void Reverb::Delay::write(const Signal& block) {
    const std::size_t before_end = std::min(block.size(), samples.size() - place);
    std::copy_n(block.data(), before_end, &samples[place]);
    std::copy_n(block.data() + before_end, block.size() - before_end, samples.data());
    place = (place + block.size()) % samples.size();
}

void Reverb::set_room(const Acoustics& acoustics) {
    if (acoustics == acoustics_) {
        return;
    }
    acoustics_ = acoustics;
    for (int line = 0; line < kLines; ++line) {
        const double seconds = kPaths[line] * acoustics.metres / kSpeedOfSound;
        lines_[line] = {{std::vector<float>(static_cast<std::size_t>(seconds * kSampleRate) | 1U)}};
    }
    for (int channel = 0; channel < kChannels; ++channel) {
        std::ranges::transform(kDiffusions[channel], diffusers_[channel].begin(),
                               [](int length) { return Delay{std::vector<float>(length)}; });
    }
    stretch(stretch_);
}

void Reverb::stretch(double factor) {
    stretch_ = factor;
    if (acoustics_.wetness == 0) {
        return;
    }
    double kept = 0;
    for (Line& line : lines_) {
        const double seconds = static_cast<double>(line.delay.samples.size()) / kSampleRate;
        const double decibels = -60 * seconds / (acoustics_.seconds * factor);
        line.gain = static_cast<float>(gain_of_decibels(decibels));
        line.dullness =
            static_cast<float>(pole_for(gain_of_decibels(decibels / acoustics_.treble - decibels)));
        kept += static_cast<double>(line.gain * line.gain) / kLines;
    }
    // However long they last, the low echoes add up to the room's wetness.
    wet_gain_ = static_cast<float>(acoustics_.wetness * std::sqrt((1 - kept) / kept * 2 / kLines));
}

Signal Reverb::diffuse(const Block& dry, int channel) {
    Signal signal{};
    std::ranges::transform(dry, signal.begin(), [&](const Stereo& each) { return each[channel]; });
    for (Delay& delay : diffusers_[channel]) {
        Signal held = delay.read();
        for (int i = 0; i < kBlockLength; ++i) {
            const float sum = signal[i] + kDiffusion * held[i];
            signal[i] = held[i] - kDiffusion * sum;
            held[i] = std::abs(sum) > kFaintestEcho * kFaintestEcho ? sum : 0;  // No denormals.
        }
        delay.write(held);
    }
    return signal;
}

Block Reverb::echoes_of(const Block& dry) {
    Block wet{};
    const bool is_fed = peak_of(dry) > 0;
    if ((is_silent() && !is_fed) || acoustics_.wetness == 0) {
        return wet;
    }
    std::array<Signal, kLines> signals{};
    for (int index = 0; index < kLines; ++index) {
        signals[index] = lines_[index].delay.read();
    }
    for (int i = 0; i < kBlockLength; ++i) {
        for (int index = 0; index < kLines; ++index) {
            Line& line = lines_[index];
            const float value = signals[index][i] * line.gain;
            signals[index][i] = line.last = value + (line.last - value) * line.dullness;
            wet[i][index % kChannels] += line.last * wet_gain_;
        }
    }
    scatter(signals);
    const std::array inputs{diffuse(dry, 0), diffuse(dry, 1)};
    for (int index = 0; index < kLines; ++index) {
        const float sign = index % 4 < 2 ? 1 : -1;
        const float evening = 1 / std::sqrt(float{kLines});
        for (int i = 0; i < kBlockLength; ++i) {
            signals[index][i] = signals[index][i] * evening + inputs[index % kChannels][i] * sign;
        }
        lines_[index].delay.write(signals[index]);
    }
    quiet_blocks_ = is_fed || peak_of(wet) > kFaintestEcho ? 0 : quiet_blocks_ + 1;
    return wet;
}

}  // namespace shatterbox
