#pragma once

#include <array>

#include "audio/block.hpp"

namespace shatterbox {

/// Four numbers that one instruction works on. GCC and Clang have this type on every processor.
using Lanes = float __attribute__((vector_size(16)));
constexpr int kLanes = 4;

inline float sum_of(Lanes lanes) {
    return lanes[0] + lanes[1] + lanes[2] + lanes[3];
}

/// A block whose lanes have yet to be added up. That is then done once, and not for each voice.
using LaneBlock = std::array<std::array<Lanes, kChannels>, kBlockLength>;

}  // namespace shatterbox
