#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fracture/run_mask.hpp"

namespace shatterbox {

/// Calls visit(i, j), with i < j, for each two runs that touch at an edge or a corner.
template <class Visit>
void for_each_touching_pair(std::span<const Run> runs, Visit visit) {
    const int count = static_cast<int>(runs.size());
    int first_above = 0;
    for (int i = 0; i < count; ++i) {
        const Run run = runs[i];
        while (runs[first_above].y < run.y - 1 ||
               (runs[first_above].y == run.y - 1 && runs[first_above].x1 < run.x0)) {
            ++first_above;
        }
        for (int above = first_above; runs[above].y < run.y && runs[above].x0 <= run.x1; ++above) {
            visit(above, i);
        }
        if (i > 0 && runs[i - 1].x1 == run.x0 && runs[i - 1].y == run.y) {
            visit(i - 1, i);
        }
    }
}

struct Regions {
    LabelMap map;
    std::vector<std::int64_t> areas;  ///< By label.

    [[nodiscard]] int count() const { return static_cast<int>(areas.size()); }
};

/// Labels the 8-connected regions of a mask, in the reading order of their first pixels.
Regions flood_fill(RunMask mask);

}  // namespace shatterbox
