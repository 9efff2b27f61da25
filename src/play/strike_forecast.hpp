#pragma once

#include <cstdint>
#include <vector>

#include "sim/stage.hpp"

namespace shatterbox {

/// What a strike would do to a piece. All of it is in the pixels of the piece's picture.
struct StrikeForecast {
    enum class Fate : std::uint8_t { Unharmed, Cracked, Holed, Broken };

    Fate fate = Fate::Unharmed;
    std::vector<Polyline> borders{};     ///< Between the shards.
    std::vector<Polyline> new_cracks{};  ///< That would stay in the piece.
    RunMask knocked_out{};    ///< It is empty unless a part of the piece is left standing.
    double power_before = 0;  ///< Of the weak strikes that the piece has taken.
    double power_after = 0;
};

StrikeForecast forecast_strike(const Stage& stage, const Hit& hit, const Settings& settings);

}  // namespace shatterbox
