#pragma once

#include <span>

#include "audio/lanes.hpp"
#include "audio/note.hpp"

namespace shatterbox {

/// A few partials that ring together, from one place, whenever they are struck.
class Resonator {
public:
    static constexpr int kPartials = 8;

    /// Takes the first kPartials of them. What is ringing goes on at the new pitches.
    void tune(std::span<const Partial> partials, Stereo gains, const Tempo& tempo);
    void retune(const Tempo& tempo);

    /// At that sample of the next block. At a strength of 1, each partial gets its own amplitude.
    void strike(int offset, float strength);

    /// The sum of its amplitudes, with what it has been struck for.
    [[nodiscard]] float level() const { return level_; }

    void add_to(LaneBlock& block);

private:
    static constexpr int kGroups = kPartials / kLanes;
    using Values = std::array<Lanes, kGroups>;

    std::array<Partial, kPartials> partials_{};
    Values amplitudes_{};
    // Each partial is a point that turns and shrinks with each sample.
    Values x_{};
    Values y_{};
    Values turn_x_{};
    Values turn_y_{};
    std::array<float, kBlockLength> strikes_{};
    Stereo gains_{};
    float level_ = 0;
};

}  // namespace shatterbox
