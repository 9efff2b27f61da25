#pragma once

#include "sim/stage.hpp"

namespace shatterbox {

/// The cracks and regions that `shatter` would make, or nothing if the piece cannot break.
std::optional<Strike> plan_strike(const Stage& stage, const Hit& hit, const Settings& settings);

/// Metres a second: how hard a click sounds and shakes.
constexpr double kClickForce = 8;

/// Breaks the piece, and then its shards at their middles, `depth` generations in all.
void shatter(Stage& stage, const Hit& hit, int depth, const Settings& settings, double force = kClickForce);

/// Cuts every piece that the line goes right through. False if there is none.
bool slice(Stage& stage, const SliceAction& line);

/// Fades out the smallest and oldest shards beyond `max_pieces`.
void thin_out(Stage& stage);

}  // namespace shatterbox
