#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sim/launch.hpp"

namespace shatterbox {

/// What the regions of one coarse strike share.
struct CoarseStrike {
    Settings settings;  ///< They are resolved.
    Burst burst;
    Launch launch;
    bool frame_may_hold = false;
    std::shared_ptr<const OwedStrike> owed;  ///< To each shard, if the strike has more generations.
};

/// A strike of very many shards that has stages makes only coarse regions at once. Each waits with
/// one of these, and is cracked into its shards in a later tick.
struct Unfinished {
    std::shared_ptr<const CoarseStrike> strike;
    Refinement refinement;
    int due = 0;  ///< Ticks from the strike.
};

/// Whether a strike on the piece would have time to finish in later ticks.
bool has_time_to_finish(const Piece& piece, const Settings& settings);

/// Gives each region its tick and its release, and puts the earliest first. A region is cracked no
/// later than the tick in which its first shard is to let go, or else in the first tick.
void schedule_regions(std::vector<Piece>& regions, std::span<const Refinement> refinements,
                      CoarseStrike strike);

/// Cracks the regions whose tick has come into their shards.
void finish_due_regions(Stage& stage);

}  // namespace shatterbox
