#pragma once

#include <algorithm>
#include <span>

#include "sim/slice_forecast.hpp"

namespace shatterbox {

/// Without `stress` a crack is of little use, so a level neither makes nor counts a slice that
/// parts nothing.
inline bool is_wasted_in_a_level(std::span<const Crossing> crossings, const Stage& stage) {
    return stage.settings()[Setting::Stress] == 0 && !crossings.empty() &&
           std::ranges::count(crossings, Crossing::Fate::Cut, &Crossing::fate) == 0;
}

}  // namespace shatterbox
