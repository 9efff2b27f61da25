#pragma once

#include <array>
#include <vector>

#include "audio/block.hpp"
#include "scene/room.hpp"

namespace shatterbox {

/// The echoes of a room: delay lines that feed each other, and of which each ear hears half.
class Reverb {
public:
    /// In another room, the old echoes stop.
    void set_room(const Acoustics& acoustics);
    /// Makes the echoes last so many times as long, as slow motion does.
    void stretch(double factor);

    [[nodiscard]] bool is_silent() const { return quiet_blocks_ >= kBlocksToEmpty; }

    /// Gives the echoes of this block and of those before it.
    Block echoes_of(const Block& dry);

private:
    static constexpr int kLines = 8;
    static constexpr int kBlocksToEmpty = 100;  ///< They take longer than any path through it.

    /// It is at least one block long, so a whole block is read before any of it is written.
    struct Delay {
        std::vector<float> samples;
        std::size_t place = 0;

        [[nodiscard]] std::array<float, kBlockLength> read() const;
        void write(const std::array<float, kBlockLength>& block);
    };
    struct Line {
        Delay delay;
        float gain = 0;
        float dullness = 0;  ///< The pole of its low-pass filter.
        float last = 0;
    };

    /// Smears each click into many, without colouring it.
    std::array<float, kBlockLength> diffuse(const Block& dry, int channel);

    Acoustics acoustics_{};
    std::array<Line, kLines> lines_{};
    std::array<std::array<Delay, 3>, kChannels> diffusers_{};
    double stretch_ = 1;
    float wet_gain_ = 0;
    int quiet_blocks_ = kBlocksToEmpty;
};

}  // namespace shatterbox
