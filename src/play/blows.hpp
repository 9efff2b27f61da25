#pragma once

#include <array>

#include "scene/settings.hpp"

namespace shatterbox {

/// These say how much of a piece a strike breaks.
constexpr auto kBlowSettings = std::to_array({Setting::Reach, Setting::Power});

// The three kinds of strike that the window offers at a click.
constexpr Settings kWholeBlow{{Setting::Reach, kAutomatic}, {Setting::Power, 1}};
constexpr Settings kHoleBlow{{Setting::Reach, 0.4}, {Setting::Power, 1}};
/// The third of these breaks a piece.
constexpr Settings kCrackBlow{{Setting::Reach, kAutomatic}, {Setting::Power, 0.34}};

inline bool is_whole_blow(const Settings& settings) {
    return settings[Setting::Reach] == kAutomatic && settings[Setting::Power] >= 1;
}

}  // namespace shatterbox
