#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "audio/block.hpp"

namespace shatterbox {

/// Keeps sound under a ceiling by turning it down smoothly, just ahead of each peak.
class Limiter {
public:
    static constexpr int kDelayBlocks = 2;

    explicit Limiter(float ceiling) : ceiling_(ceiling) {}

    /// Takes a block with its peak, and gives the one from kDelayBlocks before. A peak may be told
    /// a block late, as a true peak's filter does.
    Block pass(const Block& block, float peak) {
        constexpr float kRecovery = 1.04F;  // In a block, which is 10 dB in 40 ms.
        Block out = std::exchange(held_[0], std::exchange(held_[1], block));
        allowed_ = {allowed_[1], allowed_[2], ceiling_ / std::max(ceiling_, peak)};
        const float before = gain_;
        gain_ = std::min(gain_ * kRecovery, std::ranges::min(allowed_));
        fade(out, before, gain_);
        return out;
    }

private:
    float ceiling_;
    std::array<Block, kDelayBlocks> held_{};
    std::array<float, kDelayBlocks + 1> allowed_{1, 1, 1};
    float gain_ = 1;
};

}  // namespace shatterbox
