#include "audio/live_sound.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/scene.hpp"

namespace shatterbox {
namespace {

/// Beyond a tick, a sound waits no longer than this for its place among those before it.
constexpr double kMostLeadSamples = 0.05 * kSampleRate;
/// The share by which each wait is cut short, so that a lead that is not needed wears off.
constexpr double kHurry = 0.02;
/// A clip's sound jumps to the picture once it is this far from it.
constexpr double kMostClipDrift = 0.08 * kSampleRate;

}  // namespace

void LiveSound::hear(std::span<const Excitation> excitations, const Listener& listener) {
    mixer_.set_room(listener.acoustics);
    mixer_.set_speed(listener.speed);
    if (excitations.empty()) {
        return;
    }
    const double samples_per_tick =
        kSampleRate * kSecondsPerTick / (listener.speed * listener.share_kept);
    const auto now = static_cast<double>(mixer_.now());
    const double first = std::ranges::min(excitations, {}, &Excitation::tick).tick;
    const double due = anchor_sample_ + (first - anchor_tick_) * samples_per_tick * (1 - kHurry);
    anchor_sample_ =
        mixer_.is_idle() ? now : std::clamp(due, now, now + samples_per_tick + kMostLeadSamples);
    anchor_tick_ = first;
    for (const Excitation& excitation : excitations) {
        mixer_.play(sound_of(excitation, listener.view),
                    std::llround(anchor_sample_ + (excitation.tick - first) * samples_per_tick));
    }
}

void LiveSound::play_verdict(int stars) {
    std::int64_t sample = mixer_.now();
    for (Note& note : notes_of_verdict(stars)) {
        mixer_.play(std::move(note), sample);
        sample += std::llround(kSecondsBetweenStars * kSampleRate);
    }
}

void LiveSound::follow(std::optional<Excerpt> excerpt) {
    const std::optional<Excerpt> old = std::exchange(excerpt_, std::move(excerpt));
    if (old && excerpt_) {
        const double drift =
            static_cast<double>(old->first - excerpt_->first) + clip_place_ - Excerpt::kLeadIn;
        clip_place_ =
            Excerpt::kLeadIn + std::remainder(drift, static_cast<double>(excerpt_->length));
    }
    if (!old || !excerpt_ || std::abs(clip_place_ - Excerpt::kLeadIn) > kMostClipDrift) {
        clip_place_ = Excerpt::kLeadIn;
        clip_gain_ = 0;
    }
}

std::optional<Stereo> LiveSound::next_of_clip() {
    if (!excerpt_) {
        return std::nullopt;
    }
    const std::vector<Stereo>& samples = excerpt_->samples;
    const double place = std::exchange(clip_place_, clip_place_ + excerpt_->speed);
    const auto before = static_cast<std::size_t>(place);
    if (before + 1 >= samples.size()) {
        return std::nullopt;
    }
    const auto share = static_cast<float>(place - std::floor(place));
    return Stereo{std::lerp(samples[before][0], samples[before + 1][0], share),
                  std::lerp(samples[before][1], samples[before + 1][1], share)};
}

Block LiveSound::render_clip() {
    constexpr float kFadeStep = 1.0F / (kFadeBlocks * kBlockLength);
    constexpr float kSpent = 1e-6F;
    Block block{};
    for (Stereo& sample : block) {
        const std::optional<Stereo> next = next_of_clip();
        if (clip_gain_ == 0 || !next) {
            left_over_ = last_of_clip_;
        }
        clip_gain_ = next ? std::min(1.0F, clip_gain_ + kFadeStep) : 0;
        for (int channel = 0; channel < kChannels; ++channel) {
            float& left_over = left_over_[channel];
            left_over *= std::abs(left_over) > kSpent ? 1 - 2 * kFadeStep : 0;
            sample[channel] = left_over + clip_gain_ * next.value_or(Stereo())[channel];
        }
        last_of_clip_ = sample;
    }
    return block;
}

Block LiveSound::render_block() {
    constexpr float kMixerGain = 1.8F;  // It makes a break about as loud as it is in a clip.
    Block block = mixer_.render();
    fade(block, kMixerGain, kMixerGain);
    mix_into(block, render_clip());
    block = limiter_.pass(block, peak_of(block));
    fade(block, std::exchange(gain_, wanted_gain_), wanted_gain_);
    return block;
}

void LiveSound::render(std::span<Stereo> samples) {
    for (Stereo& sample : samples) {
        if (given_ == block_.size()) {
            block_ = render_block();
            given_ = 0;
        }
        sample = block_[given_++];
    }
}

}  // namespace shatterbox
