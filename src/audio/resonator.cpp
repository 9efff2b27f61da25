#include "audio/resonator.hpp"

#include <algorithm>
#include <cmath>

namespace shatterbox {

void Resonator::tune(std::span<const Partial> partials, Stereo gains, const Tempo& tempo) {
    partials_.fill({.seconds = kBlockSeconds});
    std::copy_n(partials.begin(), std::min<std::size_t>(kPartials, partials.size()),
                partials_.begin());
    gains_ = gains;
    retune(tempo);
}

void Resonator::retune(const Tempo& tempo) {
    for (int i = 0; i < kPartials; ++i) {
        const Partial& partial = partials_[i];
        const auto angle = static_cast<float>(2 * kPi * partial.hertz * tempo.pitch / kSampleRate);
        const float kept =
            std::exp(static_cast<float>(-tempo.pace / (partial.seconds * kSampleRate)));
        turn_x_[i / kLanes][i % kLanes] = kept * std::cos(angle);
        turn_y_[i / kLanes][i % kLanes] = kept * std::sin(angle);
        amplitudes_[i / kLanes][i % kLanes] = static_cast<float>(partial.amplitude);
    }
}

void Resonator::strike(int offset, float strength) {
    strikes_[offset] += strength;
    for (const Partial& partial : partials_) {
        level_ += std::abs(strength * static_cast<float>(partial.amplitude));
    }
}

void Resonator::add_to(LaneBlock& block) {
    static_assert(kGroups == 2);
    // Copies of the members stay in registers.
    auto [x0, x1] = x_;
    auto [y0, y1] = y_;
    const auto [turn_x0, turn_x1] = turn_x_;
    const auto [turn_y0, turn_y1] = turn_y_;
    const auto [left, right] = gains_;
    for (int i = 0; i < kBlockLength; ++i) {
        const Lanes next0 = x0 * turn_x0 + (amplitudes_[0] * strikes_[i] - y0 * turn_y0);
        const Lanes next1 = x1 * turn_x1 + (amplitudes_[1] * strikes_[i] - y1 * turn_y1);
        y0 = x0 * turn_y0 + y0 * turn_x0;
        y1 = x1 * turn_y1 + y1 * turn_x1;
        x0 = next0;
        x1 = next1;
        block[i][0] += (y0 + y1) * left;
        block[i][1] += (y0 + y1) * right;
    }
    x_ = {x0, x1};
    y_ = {y0, y1};
    strikes_.fill(0);
    level_ = 0;
    for (int i = 0; i < kPartials; ++i) {
        constexpr float kSpent =
            1e-8F;  // Going on from here would reach denormals, which are slow.
        Lanes& x = x_[i / kLanes];
        Lanes& y = y_[i / kLanes];
        const int lane = i % kLanes;
        const float size = std::sqrt(x[lane] * x[lane] + y[lane] * y[lane]);
        if (size < kSpent) {
            x[lane] = y[lane] = 0;
        }
        level_ += size;
    }
}

}  // namespace shatterbox
