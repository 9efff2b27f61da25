#include "fracture/partition.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>
#include <utility>

#include "fracture/growth.hpp"
#include "fracture/moments.hpp"
#include "fracture/random.hpp"
#include "geometry/disjoint_sets.hpp"

namespace shatterbox {
namespace {

constexpr double kWorkPerRunFilled = 90;
constexpr double kWorkPerRegion = 600;
constexpr double kWorkPerBorder = 10;

LabelMap relabelled(LabelMap map, const std::vector<int>& new_labels) {
    for (Run& run : map) {
        run.label = new_labels[run.label];
    }
    join_abutting(map);
    return map;
}

using LabelPair = std::pair<int, int>;

/// The pairs of regions that touch, where one is small, with the longest border first.
std::vector<LabelPair> small_contacts(const LabelMap& map, const std::vector<std::int64_t>& areas,
                                      double min_area) {
    // Small regions are mostly near the strike, so most rows can be left out.
    const auto is_small = [&](const Run& run) {
        return static_cast<double>(areas[run.label]) <= min_area;
    };
    const auto first = std::ranges::find_if(map, is_small);
    if (first == map.end()) {
        return {};
    }
    const int last_row = std::ranges::find_if(std::views::reverse(map), is_small)->y;
    const std::span<const Run> rows(std::ranges::lower_bound(map, first->y - 1, {}, &Run::y),
                                    std::ranges::upper_bound(map, last_row + 1, {}, &Run::y));
    std::map<LabelPair, int> lengths;
    for_each_touching_pair(rows, [&](int i, int j) {
        const Run& a = rows[i];
        const Run& b = rows[j];
        if (a.label != b.label && (is_small(a) || is_small(b))) {
            lengths[std::minmax(a.label, b.label)] +=
                1 + std::min(a.x1, b.x1) - std::max(a.x0, b.x0);
        }
    });
    std::vector<std::pair<int, LabelPair>> ranked;
    ranked.reserve(lengths.size());
    for (const auto& [labels, length] : lengths) {
        ranked.emplace_back(-length, labels);
    }
    std::ranges::sort(ranked);
    std::vector<LabelPair> contacts;
    contacts.reserve(ranked.size());
    for (const auto& entry : ranked) {
        contacts.push_back(entry.second);
    }
    return contacts;
}

/// For each label, the label that it joins. `areas` leave out the crack pixels.
std::vector<int> join_small_regions(const LabelMap& map, std::vector<std::int64_t> areas,
                                    double min_area, WorkMeter meter) {
    meter.spend_each(areas.size(), kWorkPerRegion);
    DisjointSets sets(areas.size());
    const std::vector<LabelPair> contacts = small_contacts(map, areas, min_area);
    const auto join_where = [&](auto wanted) {
        meter.spend_each(contacts.size(), kWorkPerBorder);
        bool joined = false;
        for (const auto& [first, second] : contacts) {
            const int a = sets.root(first);
            const int b = sets.root(second);
            if (a != b && wanted(static_cast<double>(areas[a]) <= min_area,
                                 static_cast<double>(areas[b]) <= min_area)) {
                const std::int64_t area = areas[a] + areas[b];
                areas[sets.join(a, b)] = area;
                joined = true;
            }
        }
        return joined;
    };
    // Large neighbours come first, or the crumbs between two close cracks would add up to a shard.
    while (join_where([](bool a_small, bool b_small) { return a_small != b_small; })) {
    }
    join_where([](bool a_small, bool b_small) { return a_small || b_small; });

    std::vector<int> targets(areas.size());
    for (int label = 0; label < static_cast<int>(targets.size()); ++label) {
        targets[label] = sets.root(label);
    }
    return targets;
}

/// Makes regions of the islands that no label reached, and sorts all regions into shards and dust.
Partition finish(Cut grown, std::vector<int> targets, double min_area) {
    if (!grown.rest.empty()) {
        Regions islands = flood_fill(std::move(grown.rest));
        const int first_label = static_cast<int>(targets.size());
        for (Run& run : islands.map) {
            run.label += first_label;
        }
        for (int island = 0; island < islands.count(); ++island) {
            targets.push_back(first_label + island);
        }
        grown.covered = merge(grown.covered, islands.map);
    }
    std::vector<std::int64_t> areas(targets.size());
    for (const Run& run : grown.covered) {
        areas[targets[run.label]] += run.length();
    }
    Partition partition;
    std::vector<int> shards(areas.size(), -1);
    for (std::size_t label = 0; label < areas.size(); ++label) {
        if (static_cast<double>(areas[label]) > min_area) {
            shards[label] = partition.shard_count();
            partition.shard_areas.push_back(areas[label]);
        }
    }
    for (int& target : targets) {
        target = shards[target] < 0 ? partition.dust_label() : shards[target];
    }
    partition.map = relabelled(std::move(grown.covered), targets);
    return partition;
}

Pixel farthest_pixel(const RunMask& mask, Vec2 point) {
    Pixel farthest{};
    double most = -1;
    for (const Run& run : mask) {
        for (const Pixel end : {Pixel(run.x0, run.y), Pixel(run.x1 - 1, run.y)}) {
            const double distance = length_squared(centre_of(end) - point);
            if (distance > most) {
                most = distance;
                farthest = end;
            }
        }
    }
    return farthest;
}

}  // namespace

Partition partition_by_cracks(const RunMask& solid, const RunMask& cracks, double min_area,
                              WorkMeter meter) {
    meter.spend_each(solid.size() + cracks.size(), kWorkPerRunFilled);
    Cut parts = cut(solid, cracks);
    return partition_by_regions(flood_fill(std::move(parts.rest)), std::move(parts.covered),
                                min_area, meter);
}

Partition partition_by_regions(Regions regions, RunMask between, double min_area, WorkMeter meter) {
    Cut grown = grow_connected(regions.map, std::move(between), meter);
    std::vector<int> targets =
        join_small_regions(grown.covered, std::move(regions.areas), min_area, meter);
    return finish(std::move(grown), std::move(targets), min_area);
}

Partition partition_of(std::span<const RunMask> shards, std::span<const Run> dust) {
    Partition partition;
    std::vector<Run> runs;
    const auto add_with_next_label = [&](std::span<const Run> pixels) {
        for (const Run& run : pixels) {
            runs.push_back({run.y, run.x0, run.x1, partition.shard_count()});
        }
    };
    for (const RunMask& shard : shards) {
        add_with_next_label(shard);
        partition.shard_areas.push_back(area_of(shard));
    }
    add_with_next_label(dust);
    partition.map = in_reading_order(runs);
    join_abutting(partition.map);
    return partition;
}

void keep_largest(Partition& partition, int most, int sure) {
    if (partition.shard_count() <= most) {
        return;
    }
    std::vector<int> order(partition.shard_count());
    std::iota(order.begin(), order.end(), 0);
    // Among equals, as if by lot: in reading order, only the top of a page would be kept.
    std::ranges::nth_element(
        order.begin() + sure, order.begin() + most, order.end(), {}, [&](int label) {
            return std::pair(-partition.shard_areas[label], hash_combine(0, label));
        });
    order.resize(most);
    std::ranges::sort(order);
    std::vector<int> targets(partition.dust_label() + 1, most);
    std::vector<std::int64_t> areas;
    for (const int label : order) {
        targets[label] = static_cast<int>(areas.size());
        areas.push_back(partition.shard_areas[label]);
    }
    partition = {relabelled(std::move(partition.map), targets), std::move(areas)};
}

Partition partition_in_half(const RunMask& solid, const RunMask& island, double min_area,
                            WorkMeter meter) {
    const Pixel one_end = farthest_pixel(island, moments_of(island).centroid);
    const Pixel other_end = farthest_pixel(island, centre_of(one_end));
    LabelMap seeds{{one_end.y, one_end.x, one_end.x + 1, 0}};
    if (other_end != one_end) {
        seeds = merge(seeds, {{other_end.y, other_end.x, other_end.x + 1, 1}});
    }
    return finish(
        {grow_connected(seeds, cut(island, seeds).rest, meter).covered, cut(solid, island).rest},
        {0, 1}, min_area);
}

}  // namespace shatterbox
