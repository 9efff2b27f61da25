#include "fracture/crack_map.hpp"

#include <algorithm>
#include <span>

#include "fracture/flood_fill.hpp"
#include "geometry/disjoint_sets.hpp"

namespace shatterbox {
namespace {

/// Each pixel takes the label under its centre.
LabelMap stretched(const CrackMap& map, Pixel size) {
    const Vec2 scale = Vec2(size) / Vec2(map.size);
    const auto column = [&](int x) { return static_cast<int>(std::ceil(x * scale.x - 0.5)); };
    LabelMap runs;
    for (int y = 0; y < size.y; ++y) {
        const auto row = static_cast<int>((y + 0.5) / scale.y);
        for (const Run& run : std::ranges::equal_range(map.regions, row, {}, &Run::y)) {
            if (column(run.x0) < column(run.x1)) {
                append_run(runs, {y, column(run.x0), column(run.x1), run.label});
            }
        }
    }
    return runs;
}

/// A region may lie over several islands.
Regions connected_parts(LabelMap runs) {
    DisjointSets sets(runs.size());
    for_each_touching_pair(runs, [&](int i, int j) {
        if (runs[i].label == runs[j].label) {
            sets.join(i, j);
        }
    });
    Regions parts;
    for (int i = 0; i < std::ssize(runs); ++i) {
        const int root = sets.root(i);
        runs[i].label = root == i ? parts.count() : runs[root].label;
        parts.areas.resize(std::max(parts.count(), runs[i].label + 1));
        parts.areas[runs[i].label] += runs[i].length();
    }
    parts.map = std::move(runs);
    return parts;
}

}  // namespace

Partition partition_by_map(const RunMask& solid, Pixel picture_size, const CrackMap& map,
                           double min_area, WorkMeter meter) {
    constexpr double kWorkPerRun = 200;
    meter.spend_each(std::ssize(solid) + std::ssize(map.regions) * picture_size.y / map.size.y,
                     kWorkPerRun);
    Cut parts = cut(solid, stretched(map, picture_size));
    return partition_by_regions(connected_parts(std::move(parts.covered)), std::move(parts.rest),
                                min_area, meter);
}

}  // namespace shatterbox
