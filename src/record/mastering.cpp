#include "record/mastering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace shatterbox {
namespace {

// Decibels.
constexpr double kCloseEnough = 0.1;
constexpr double kNotableMiss = 0.5;
/// Beyond the gain that would do with no limiter. With more, a hit would be no louder than its
/// echo.
constexpr double kMostLimiting = 30;

constexpr int kMostTrials = 8;

}  // namespace

Mastering::Mastering(const Aim& aim, const std::filesystem::path& out)
    : aim_(aim), out_(out), input_(std::filesystem::path(out) += ".spool") {}

void Mastering::add(const Block& block) {
    input_meter_.add(block);
    input_.add({block, input_meter_.last_peak()});
}

void Mastering::begin_trial(double gain) {
    gain_ = gain;
    ++trials_;
    trial_.reset();
    trial_.emplace(Trial{Limiter(static_cast<float>(gain_of_decibels(aim_.ceiling))),
                         LoudnessMeter(LoudnessMeter::Peaks::Ignored),
                         WavWriter(out_, aim_.length)});
}

bool Mastering::judge(double loudness) {
    const Outcome before = std::exchange(last_, {gain_, loudness});
    const double miss = aim_.loudness - loudness;
    if (std::isinf(loudness) || std::abs(miss) < kCloseEnough || trials_ == kMostTrials ||
        gain_ == (miss > 0 ? gains_.max : gains_.min)) {
        return true;
    }
    constexpr double kLikelySlope = 0.6;  // Decibels of loudness for one of gain.
    const double slope =
        trials_ > 1 ? (loudness - before.loudness) / (gain_ - before.gain) : kLikelySlope;
    begin_trial(std::clamp(gain_ + miss / std::clamp(slope, 0.1, 1.0), gains_.min, gains_.max));
    return false;
}

bool Mastering::work() {
    if (trials_ == 0) {
        const double loudness = input_meter_.loudness();
        // What is too faint to be measured is left as it is.
        if (loudness > LoudnessMeter::kFaintest) {
            gain_ = aim_.loudness - loudness;
            gains_ = {gain_ - kNotableMiss, gain_ + kMostLimiting};
        }
        begin_trial(gain_);
    }
    if (!trial_) {
        return true;
    }
    const auto gain = static_cast<float>(gain_of_decibels(gain_));
    BlockFile::Entry entry = input_.read(trial_->next++);
    fade(entry.block, gain, gain);
    const Block block = trial_->limiter.pass(entry.block, entry.peak * gain);
    if (trial_->next > Limiter::kDelayBlocks) {
        trial_->meter.add(block);
        trial_->writer.add(block);
    }
    if (trial_->next == input_.count() + Limiter::kDelayBlocks && judge(trial_->meter.loudness())) {
        trial_.reset();
    }
    return !trial_;
}

std::optional<std::string> Mastering::shortfall() const {
    if (last_.loudness <= LoudnessMeter::kFaintest ||
        aim_.loudness - last_.loudness < kNotableMiss) {
        return std::nullopt;
    }
    return fmt::format("its sound is too sharp to be made louder than {:.1f} LUFS", last_.loudness);
}

}  // namespace shatterbox
