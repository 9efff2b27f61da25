#include "audio/wash.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace shatterbox {
namespace {

constexpr double kShortestBurst = 0.0005;  ///< Seconds.
constexpr double kLengthRatio = 2.7;
constexpr float kDamping = 0.6F;  ///< Of each filter. With it, neighbouring bands just meet.
constexpr float kSpentPower = 1e-12F;

Lanes roots_of(Lanes lanes) {
    return Lanes{std::sqrt(lanes[0]), std::sqrt(lanes[1]), std::sqrt(lanes[2]),
                 std::sqrt(lanes[3])};
}

}  // namespace

Wash::Wash() {
    retune({});
}

void Wash::retune(const Tempo& tempo) {
    for (int length = 0; length < kLengths; ++length) {
        const double seconds = kShortestBurst * std::pow(kLengthRatio, length);
        kept_[length] = static_cast<float>(std::exp(-2 * tempo.pace / (seconds * kSampleRate)));
    }
    double hertz = kLowestBandHertz * tempo.pitch;
    for (int band = 0; band < kBands; ++band, hertz *= kBandRatio) {
        const double tuning = std::tan(kPi * hertz / kSampleRate);
        const double feedback = 1 / (1 + tuning * (tuning + kDamping));
        // Each filter's gain is 1 / kDamping, and the two pass about this share of white noise.
        const double passed = tuning * kDamping * feedback * (1 + tuning * kDamping * feedback) / 2;
        constexpr double kWhitePower = 1.0 / 3;
        tuning_[band / kLanes][band % kLanes] = static_cast<float>(tuning);
        feedback_[band / kLanes][band % kLanes] = static_cast<float>(feedback);
        scale_[band / kLanes][band % kLanes] =
            static_cast<float>(kDamping * kDamping / std::sqrt(passed * kWhitePower));
    }
}

void Wash::add(const Noise& noise, Stereo gains, int offset, float strength) {
    const double length =
        std::clamp(std::log(std::max(1.0, noise.seconds / kShortestBurst)) / std::log(kLengthRatio),
                   0.0, kLengths - 1.0);
    const int shorter = std::min(static_cast<int>(length), kLengths - 2);
    // This share gives the two together the energy of the one.
    const double share = (std::pow(kLengthRatio, length - shorter) - 1) / (kLengthRatio - 1);
    const Stereo amplitudes{gains[0] * strength, gains[1] * strength};
    bursts_.push_back({offset,
                       std::bit_cast<Values>(noise.spectrum),
                       {amplitudes[0] * amplitudes[0], amplitudes[1] * amplitudes[1]},
                       shorter,
                       static_cast<float>(share)});
    is_silent_ = false;
}

void Wash::hold(const Spectrum& spectrum, Stereo gains, float strength) {
    const auto power = std::bit_cast<Values>(spectrum);
    for (int channel = 0; channel < kChannels; ++channel) {
        const float amplitude = gains[channel] * strength;
        for (int group = 0; group < kGroups; ++group) {
            channels_[channel].held[group] += power[group] * (amplitude * amplitude);
        }
    }
    is_silent_ = false;
}

void Wash::take_in(const Burst& burst) {
    for (int channel = 0; channel < kChannels; ++channel) {
        for (int group = 0; group < kGroups; ++group) {
            const Lanes power = burst.power[group] * burst.weights[channel];
            channels_[channel].power[burst.shorter][group] += power * (1 - burst.share_of_longer);
            channels_[channel].power[burst.shorter + 1][group] += power * burst.share_of_longer;
        }
    }
}

void Wash::run(int channel, int group, LaneBlock& block, int first, int end) {
    using Whole = std::int32_t __attribute__((vector_size(16)));
    Channel& own = channels_[channel];
    std::array<Lanes, kLengths> power{};
    for (int length = 0; length < kLengths; ++length) {
        power[length] = own.power[length][group];
    }
    for (int i = first; i < end; ++i) {
        Lanes total = own.held[group];
        for (int length = 0; length < kLengths; ++length) {
            total += power[length];
            power[length] *= kept_[length];
        }
        seeds_ ^= seeds_ << 13U;
        seeds_ ^= seeds_ >> 17U;
        seeds_ ^= seeds_ << 5U;
        Lanes value = __builtin_convertvector(std::bit_cast<Whole>(seeds_), Lanes) * 0x1p-31F *
                      roots_of(total) * scale_[group];
        for (Filter& filter : own.filters) {
            value = (filter.band[group] + tuning_[group] * (value - filter.low[group])) *
                    feedback_[group];
            filter.low[group] += 2 * tuning_[group] * value;
            filter.band[group] = 2 * value - filter.band[group];
        }
        block[i][channel] += value;
    }
    for (int length = 0; length < kLengths; ++length) {
        own.power[length][group] = power[length];
    }
}

// What is left to fade would reach denormals, which are slow.
void Wash::forget_what_is_spent() {
    is_silent_ = true;
    const auto forget = [this](Values& values, bool is_power) {
        for (Lanes& lanes : values) {
            lanes = (is_power ? lanes : lanes * lanes) > kSpentPower ? lanes : Lanes{};
            is_silent_ = is_silent_ && sum_of(lanes * lanes) == 0;
        }
    };
    for (Channel& channel : channels_) {
        channel.held = {};
        for (Values& power : channel.power) {
            forget(power, true);
        }
        for (Filter& filter : channel.filters) {
            forget(filter.band, false);
            forget(filter.low, false);
        }
    }
}

void Wash::add_to(LaneBlock& block) {
    if (is_silent_) {
        return;
    }
    std::ranges::sort(bursts_, {}, &Burst::offset);
    auto next = bursts_.begin();
    for (int first = 0; first < kBlockLength;) {
        for (; next != bursts_.end() && next->offset == first; ++next) {
            take_in(*next);
        }
        const int end = next != bursts_.end() ? next->offset : kBlockLength;
        for (int channel = 0; channel < kChannels; ++channel) {
            for (int group = 0; group < kGroups; ++group) {
                run(channel, group, block, first, end);
            }
        }
        first = end;
    }
    bursts_.clear();
    forget_what_is_spent();
}

}  // namespace shatterbox
