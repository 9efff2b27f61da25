#pragma once

#include <span>
#include <string>
#include <vector>

#include "levels/referee.hpp"

namespace shatterbox {

/// The JSON report of the simulation as it stands. `tick_ms` is how long each tick took.
std::string format_report(const Simulation& simulation, const std::optional<Referee>& referee,
                          std::vector<float> tick_ms);

std::string format_click_times(std::span<const double> click_ms);

}  // namespace shatterbox
