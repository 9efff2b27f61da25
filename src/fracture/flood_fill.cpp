#include "fracture/flood_fill.hpp"

#include <utility>

#include "geometry/disjoint_sets.hpp"

namespace shatterbox {

Regions flood_fill(RunMask mask) {
    DisjointSets sets(mask.size());
    for_each_touching_pair(mask, [&](int a, int b) { sets.join(a, b); });
    Regions regions{std::move(mask), {}};
    for (int i = 0; i < static_cast<int>(regions.map.size()); ++i) {
        Run& run = regions.map[i];
        const int root = sets.root(i);
        if (root == i) {
            run.label = regions.count();
            regions.areas.push_back(0);
        } else {
            run.label = regions.map[root].label;
        }
        regions.areas[run.label] += run.length();
    }
    return regions;
}

}  // namespace shatterbox
