#pragma once

#include <limits>

#include "sim/stage.hpp"

namespace shatterbox {

/// The cracks and regions that `shatter` would make, short of the finest of very many, or nothing
/// if the piece cannot break or the stage could not afford it.
std::optional<Strike> plan_strike(const Stage& stage, const Hit& hit, const Settings& settings);

/// Metres across. A crack costs energy in proportion to its length, so a smaller piece needs a
/// faster impact, and one under this size breaks by none. That is why every cascade ends.
constexpr double kMinBreakableSize = 0.25;

/// Metres a second: how hard a click sounds and shakes.
constexpr double kClickForce = 8;

/// Shards that one action may make at once, and that later ticks may each make of what is owed.
/// They count shards and not time, so that a replay is exact.
constexpr std::size_t kShardsPerAction = 2500;
constexpr std::size_t kShardsPerTick = 250;
constexpr std::size_t kNoBudget = std::numeric_limits<std::size_t>::max();

/// Breaks as much of the piece as `reach` and `power` say, and then its shards at their middles,
/// `depth` generations in all. Once it has made `budget` shards, the rest of the strikes are owed.
/// With a budget, a strike of very many shards that has stages is finished while its cracks run.
void shatter(Stage& stage, const Hit& hit, int depth, const Settings& settings,
             double force = kClickForce, std::size_t budget = kShardsPerAction);

/// As `shatter`, for a plan that breaks something off. `settings` are resolved.
void break_as_planned(Stage& stage, const Hit& hit, Strike plan, const Settings& settings,
                      double force, int depth = 1, std::size_t budget = kShardsPerAction);

/// For a strike that is to break all of its piece, whatever `reach` and `power` are.
Settings whole_blow(const Settings& settings);

/// What to tell the player, if the event is a strike that left nothing of a whole object.
std::optional<std::string> warning_of(const Event& event);

/// Makes a tick's share of the strikes that are owed or unfinished.
void pay_owed_strikes(Stage& stage);

/// Fades out the smallest and oldest shards beyond `max_pieces`.
void thin_out(Stage& stage);

}  // namespace shatterbox
