#include "audio/loudness_meter.hpp"

#include <ebur128.h>

#include <limits>
#include <new>

#include "platform/owned.hpp"

namespace shatterbox {

struct LoudnessMeter::State {
    static void destroy(ebur128_state* meter) { ebur128_destroy(&meter); }

    Owned<ebur128_state, destroy> meter;
};

LoudnessMeter::LoudnessMeter(Peaks peaks) : state_(std::make_unique<State>()) {
    state_->meter.reset(
        ebur128_init(kChannels, kSampleRate,
                     EBUR128_MODE_I | (peaks == Peaks::True ? EBUR128_MODE_TRUE_PEAK : 0)));
    if (!state_->meter) {
        throw std::bad_alloc();
    }
}

LoudnessMeter::LoudnessMeter(LoudnessMeter&&) noexcept = default;
LoudnessMeter& LoudnessMeter::operator=(LoudnessMeter&&) noexcept = default;
LoudnessMeter::~LoudnessMeter() = default;

void LoudnessMeter::add(const Block& block) {
    ebur128_add_frames_float(state_->meter.get(), block.front().data(), block.size());
    samples_ += kBlockLength;
}

float LoudnessMeter::last_peak() const {
    double left = 0;
    double right = 0;
    ebur128_prev_true_peak(state_->meter.get(), 0, &left);
    ebur128_prev_true_peak(state_->meter.get(), 1, &right);
    return static_cast<float>(std::max(left, right));
}

// The standard has no figure for less than 400 ms, so that gets the loudness of its own length.
double LoudnessMeter::loudness() const {
    constexpr std::int64_t kShortestMs = 400;
    const std::int64_t milliseconds = 1000 * samples_ / kSampleRate;
    double lufs = -std::numeric_limits<double>::infinity();
    if (milliseconds >= kShortestMs) {
        ebur128_loudness_global(state_->meter.get(), &lufs);
    } else if (milliseconds > 0) {
        ebur128_loudness_window(state_->meter.get(), static_cast<unsigned>(milliseconds), &lufs);
    }
    return lufs;
}

}  // namespace shatterbox
