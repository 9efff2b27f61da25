#pragma once

#include "sim/stage.hpp"

namespace shatterbox {

/// The cracks and regions that `shatter` would make, or nothing if the piece cannot break.
std::optional<Strike> plan_strike(const Stage& stage, const Hit& hit, const Settings& settings);

/// Breaks the piece, and then its shards at their middles, `depth` generations in all.
void shatter(Stage& stage, const Hit& hit, int depth, const Settings& settings);

}  // namespace shatterbox
