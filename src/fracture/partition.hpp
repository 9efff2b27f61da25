#pragma once

#include <cstdint>

#include "fracture/flood_fill.hpp"
#include "geometry/work_budget.hpp"

namespace shatterbox {

/// Every solid pixel of a piece, labelled with its shard or as dust. Each shard is 8-connected and
/// larger than the least area asked for.
struct Partition {
    LabelMap map;
    std::vector<std::int64_t> shard_areas;

    [[nodiscard]] int shard_count() const { return static_cast<int>(shard_areas.size()); }
    [[nodiscard]] int dust_label() const { return shard_count(); }
};

/// Flood-fills between the cracks and gives the crack pixels to the regions beside them. A region
/// of at most `min_area` pixels joins one that it touches, or else becomes dust.
Partition partition_by_cracks(const RunMask& solid, const RunMask& cracks, double min_area,
                              WorkMeter meter = {});

/// The same from connected regions that are already known, and the solid pixels `between` them.
Partition partition_by_regions(Regions regions, RunMask between, double min_area,
                               WorkMeter meter = {});

/// From masks that share no pixel. The runs of `dust` come in any order.
Partition partition_of(std::span<const RunMask> shards, std::span<const Run> dust);

/// Turns all but the `most` largest shards to dust. The first `sure` count as the largest.
void keep_largest(Partition& partition, int most, int sure = 0);

/// Halves `island`, which is connected and part of `solid`, between its two far ends. This is for
/// shapes too small or too thin to have room between cracks.
Partition partition_in_half(const RunMask& solid, const RunMask& island, double min_area,
                            WorkMeter meter = {});

}  // namespace shatterbox
