#pragma once

#include "fracture/partition.hpp"

namespace shatterbox {

/// Regions that a user has drawn, whose borders are to be the cracks.
struct CrackMap {
    Pixel size{};
    LabelMap regions;  ///< What they leave out, such as the soft edge between two, is shared out.
};

/// Stretches the map over a picture of `picture_size`, and divides `solid` by it.
Partition partition_by_map(const RunMask& solid, Pixel picture_size, const CrackMap& map,
                           double min_area, WorkMeter meter = {});

}  // namespace shatterbox
