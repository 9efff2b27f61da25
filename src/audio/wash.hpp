#pragma once

#include <cstdint>
#include <vector>

#include "audio/lanes.hpp"
#include "audio/note.hpp"

namespace shatterbox {

/// Makes all noise. Bursts add their power to a few bands, so any number cost the same as one.
class Wash {
public:
    Wash();

    void retune(const Tempo& tempo);

    /// It starts at that sample of the next block, with its amplitude times `strength`.
    void add(const Noise& noise, Stereo gains, int offset, float strength = 1);
    /// It sounds throughout the next block, and no longer.
    void hold(const Spectrum& spectrum, Stereo gains, float strength);

    [[nodiscard]] bool is_silent() const { return is_silent_; }
    void add_to(LaneBlock& block);

private:
    static constexpr int kGroups = kBands / kLanes;
    /// Each burst is shared between two of so many lengths, each nearly three times the last.
    static constexpr int kLengths = 8;
    using Values = std::array<Lanes, kGroups>;

    struct Burst {
        int offset = 0;
        Values power{};
        Stereo weights{};
        int shorter = 0;
        float share_of_longer = 0;
    };
    /// A state-variable band-pass filter for each band.
    struct Filter {
        Values band{};
        Values low{};
    };
    struct Channel {
        std::array<Values, kLengths> power{};
        Values held{};
        std::array<Filter, 2> filters{};  ///< In series, for steep sides.
    };

    void take_in(const Burst& burst);
    void run(int channel, int group, LaneBlock& block, int first, int end);
    void forget_what_is_spent();

    std::array<Channel, kChannels> channels_{};
    std::vector<Burst> bursts_;
    std::array<float, kLengths> kept_{};  ///< Of the power, by each sample.
    Values tuning_{};
    Values feedback_{};
    Values scale_{};  ///< It gives each band a power of 1.
    using Seeds = std::uint32_t __attribute__((vector_size(16)));
    Seeds seeds_{0x9e3779b9U, 0x7f4a7c15U, 0xbf58476dU, 0x94d049bbU};
    bool is_silent_ = true;
};

}  // namespace shatterbox
