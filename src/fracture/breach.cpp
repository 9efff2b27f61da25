#include "fracture/breach.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "fracture/crack_lines.hpp"
#include "fracture/crack_mask.hpp"
#include "fracture/crack_walk.hpp"

namespace shatterbox {
namespace {

/// Of a crater's radius: how far the end of a crack runs on, and how far the material is weakened.
constexpr double kShortestEnd = 0.3;
constexpr double kLongestEnd = 1.1;
constexpr double kBruisedRadius = 2.3;
constexpr int kLeastEnds = 5;
constexpr double kSegmentsInRadius = 4;

/// What is cut off beside the zones goes with their rubble, unless it is this share of them.
constexpr double kLeastSlabShare = 0.5;
constexpr std::size_t kMostSlabs = 16;
constexpr int kMostRubble = 3000;  ///< Unless more shards are asked for.

/// Where the zone's cracks reach its rim, they go on into what is left.
void add_crack_ends(const Zone& zone, std::span<const Polyline> cracks, const CrackStyle& style,
                    Random& random, Damage& damage) {
    const std::vector<Polyline> older = damage.paths();
    Polyline rim = zone.outline;
    rim.push_back(rim.front());
    int wanted = std::max(kLeastEnds, style.count);
    for (const Polyline& crack : cracks) {
        const std::optional<Meeting> meeting = first_meeting(crack, {&rim, 1});
        if (!meeting) {
            continue;
        }
        const Vec2 start = stretch_of(crack, 0, meeting->distance).back();
        const double length = zone.radius * random.between(kShortestEnd, kLongestEnd);
        const double heading = angle_of(start - zone.centre) + random.between(-0.25, 0.25);
        damage.cracks.push_back(
            {stopped_at(crack_of_length(start, heading, length, style, random.fork()), older),
             false});
        if (--wanted == 0) {
            break;
        }
    }
}

/// A bite out of an edge is a notch, and weakens far more than a hole with material all round it.
Bruise bruise_of(const Zone& zone, const RunMask& solid) {
    constexpr double kDepthOfHole = 0.15;
    constexpr double kOpenShareOfNotch = 0.3;  // Of its rim.
    const auto open = static_cast<double>(std::ranges::count_if(
        zone.outline, [&](Vec2 corner) { return !contains(solid, pixel_at(corner)); }));
    return {zone.centre, kBruisedRadius * zone.radius,
            std::clamp(open / static_cast<double>(zone.outline.size()) / kOpenShareOfNotch,
                       kDepthOfHole, 1.0)};
}

/// The regions of `rest`, with the largest of each island of `solid` together in the first.
std::vector<RunMask> regions_left(const RunMask& solid, const RunMask& rest, const Damage& damage,
                                  WorkMeter meter) {
    Partition regions = partition_by_cracks(
        rest, crack_mask(damage.through_paths(), box_of(rest), meter), 0, meter);
    const int count = regions.shard_count();
    if (count <= 1) {
        return std::vector<RunMask>(count, rest);
    }
    const Regions islands = flood_fill(solid);
    std::vector<int> largest(islands.count(), -1);
    std::vector<bool> is_seen(count);
    for (const Run& run : regions.map) {
        if (!is_seen[run.label]) {
            is_seen[run.label] = true;
            int& best = largest[label_at(islands.map, {run.x0, run.y}).value_or(0)];
            if (best < 0 || regions.shard_areas[run.label] > regions.shard_areas[best]) {
                best = run.label;
            }
        }
    }
    std::vector<int> labels(count);
    std::iota(labels.begin(), labels.end(), 1);
    for (const int label : largest) {
        if (label >= 0) {
            labels[label] = 0;
        }
    }
    for (Run& run : regions.map) {
        run.label = labels[run.label];
    }
    std::vector<RunMask> masks = separate(regions.map, count + 1);
    std::erase_if(masks, [](const RunMask& mask) { return mask.empty(); });
    std::stable_sort(masks.begin() + 1, masks.end(),
                     [](const RunMask& a, const RunMask& b) { return area_of(a) > area_of(b); });
    return masks;
}

}  // namespace

Strike break_out(const RunMask& solid, Damage damage, std::span<const Zone> zones,
                 const StrikeSettings& settings) {
    constexpr double kWorkPerRunCut = 60;
    Random random(hash_combine(settings.seed, area_of(solid)));
    Strike result;
    RunMask rest = solid;
    std::vector<RunMask> rubble;
    std::vector<Run> dust;
    for (const Zone& zone : zones) {
        settings.meter.spend_each(rest.size(), kWorkPerRunCut);
        Cut parts = cut(rest, pixels_inside(zone.outline, box_of(rest)));
        if (parts.covered.empty()) {
            continue;
        }
        rest = std::move(parts.rest);
        StrikeSettings local = settings;
        local.map = nullptr;
        local.cracks.segment =
            std::max(2.0, std::min(local.cracks.segment, zone.radius / kSegmentsInRadius));
        const std::shared_ptr<const Damage> inside = damage.within(parts.covered);
        local.old_cracks = inside ? inside->paths() : std::vector<Polyline>();
        Strike inner = strike(parts.covered, nearest_pixel(parts.covered, zone.centre), local);
        keep_largest(inner.partition, std::max(kMostRubble, settings.shards));
        std::vector<RunMask> masks =
            separate(inner.partition.map, inner.partition.dust_label() + 1);
        dust.insert(dust.end(), masks.back().begin(), masks.back().end());
        if (!inner.refinements.empty()) {
            result.refinements.resize(rubble.size());
            std::ranges::copy(inner.refinements, std::back_inserter(result.refinements));
        }
        std::move(masks.begin(), masks.end() - 1, std::back_inserter(rubble));
        if (zone.is_crater) {
            add_crack_ends(zone, inner.cracks, local.cracks, random, damage);
            damage.bruises.push_back(bruise_of(zone, solid));
        }
        result.cracks.push_back(zone.outline);
    }

    const auto least_slab = kLeastSlabShare * static_cast<double>(area_of(solid) - area_of(rest)) /
                            static_cast<double>(std::max<std::size_t>(1, zones.size()));
    std::vector<RunMask> shards;
    for (RunMask& region : regions_left(solid, rest, damage, settings.meter)) {
        const auto area = static_cast<double>(area_of(region));
        if (area <= settings.min_area) {
            dust.insert(dust.end(), region.begin(), region.end());
        } else if (shards.empty() || (area >= least_slab && shards.size() < kMostSlabs)) {
            shards.push_back(std::move(region));
        } else {
            rubble.push_back(std::move(region));
        }
    }
    result.refinements.resize(result.refinements.empty() ? 0 : rubble.size());
    result.slabs = static_cast<int>(shards.size());
    std::ranges::move(rubble, std::back_inserter(shards));
    result.partition = partition_of(shards, dust);
    result.damage = std::move(damage);
    return result;
}

}  // namespace shatterbox
