#include "fracture/strike.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "fracture/borders.hpp"
#include "fracture/crack_lines.hpp"
#include "fracture/crack_mask.hpp"
#include "fracture/crack_walk.hpp"
#include "fracture/flood_fill.hpp"
#include "fracture/refine.hpp"

namespace shatterbox {
namespace {

constexpr int kAttempts = 12;
/// The first attempts must break off more than a chip: no shard may keep over this share.
constexpr int kChoosyAttempts = 4;
constexpr double kMaxShareWhenChoosy = 0.95;
/// Per pixel of a piece's width. More cracks than this would leave nothing between them.
constexpr double kMaxCrackDensity = 0.75;

/// More shards than this mean a harder blow, with up to so many times the main cracks.
constexpr double kShardsOfAPlainBlow = 150;
constexpr double kHardestBlow = 3;
constexpr double kPatternShare = 0.6;  ///< Of the shards asked for: the most that it may make.

/// The island that holds `pixel`, or nothing if that is the whole mask.
std::optional<RunMask> struck_island(const RunMask& solid, Pixel pixel) {
    const Regions islands = flood_fill(solid);
    if (islands.count() == 1) {
        return std::nullopt;
    }
    const std::optional<int> label = label_at(islands.map, pixel);
    RunMask island;
    for (const Run& run : islands.map) {
        if (run.label == label) {
            island.push_back({run.y, run.x0, run.x1});
        }
    }
    return island;
}

/// `areas` are those that each shard has of the island.
bool splits_well(std::vector<std::int64_t> areas, double area, int attempt) {
    std::erase(areas, 0);
    return areas.size() >= 2 &&
           (attempt >= kChoosyAttempts ||
            static_cast<double>(std::ranges::max(areas)) <= kMaxShareWhenChoosy * area);
}

std::vector<std::int64_t> areas_within(const RunMask& island, const Partition& partition) {
    std::vector<std::int64_t> areas(partition.dust_label() + 1);
    for (const Run& run : cut(island, partition.map).covered) {
        areas[run.label] += run.length();
    }
    areas.pop_back();
    return areas;
}

/// The pattern's cracks, and the old ones.
std::vector<Polyline> cracks_at_site(const RunMask& solid, const CrackSite& site,
                                     const CrackStyle& style, const StrikeSettings& settings,
                                     Random& random) {
    std::vector<Polyline> paths = pattern_cracks(site, style, settings, random);
    const std::vector<Polyline>& old = settings.old_cracks;
    if (old.empty()) {
        return paths;
    }
    pay_for_meetings(old, settings);
    for (Polyline& path : paths) {
        path = stopped_at(std::move(path), old);
    }
    paths.insert(paths.end(), old.begin(), old.end());
    for (Polyline path : old) {
        for (int end = 0; end < 2; ++end) {
            if (ends_freely(path, solid, paths)) {
                paths.push_back(stopped_at(walk_crack(path.back(), angle_of(heading_at_end(path)),
                                                      site.box, style, random.fork()),
                                           paths));
            }
            std::ranges::reverse(path);
        }
    }
    return paths;
}

Strike crack_by_pattern(const RunMask& solid, Pixel pixel, const StrikeSettings& settings) {
    constexpr double kWorkPerRun = 40;
    const WorkMeter meter = settings.meter;
    meter.spend_each(solid.size(), kWorkPerRun);
    const std::optional<RunMask> one_of_several = struck_island(solid, pixel);
    const RunMask& island = one_of_several ? *one_of_several : solid;
    const auto area = static_cast<double>(area_of(island));
    const PixelBox box = box_of(solid);
    const std::optional<Sector> aim = material_sector(solid, pixel);
    Random random = generator_for(solid, pixel, settings.seed);

    CrackStyle style = settings.cracks;
    const double width = std::sqrt(static_cast<double>(area_of(solid)));
    style.count = std::min(style.count, std::max(2, static_cast<int>(kMaxCrackDensity * width)));

    const bool tries_alone = 4 * island.size() < solid.size();  // Which is quicker.
    const bool has_room = area >= 2 * (std::floor(settings.min_area) + 1);
    for (int attempt = 0; has_room && attempt < kAttempts; ++attempt) {
        const bool aimed = attempt % 2 == 0;
        std::vector<Polyline> paths =
            cracks_at_site(solid, {pixel, box, aimed ? aim : std::nullopt, settings.grain}, style,
                           settings, random);
        const RunMask cracks = crack_mask(paths, box, meter);
        Partition partition =
            partition_by_cracks(tries_alone ? island : solid, cracks, settings.min_area, meter);
        if (splits_well(one_of_several && !tries_alone ? areas_within(island, partition)
                                                       : partition.shard_areas,
                        area, attempt)) {
            if (tries_alone) {
                partition = partition_by_cracks(solid, cracks, settings.min_area, meter);
            }
            return {std::move(paths), std::move(partition)};
        }
        if (attempt >= kChoosyAttempts) {
            style.count = (style.count + 1) / 2;
        }
    }
    if (has_room) {
        return {{}, partition_in_half(solid, island, settings.min_area, meter)};
    }

    // The island turns to dust; any others are cracked as usual.
    std::vector<Polyline> paths =
        cracks_at_site(solid, {pixel, box, aim, settings.grain}, style, settings, random);
    Partition partition = partition_by_cracks(
        cut(solid, island).rest, crack_mask(paths, box, meter), settings.min_area, meter);
    LabelMap dust = island;
    for (Run& run : dust) {
        run.label = partition.dust_label();
    }
    partition.map = merge(partition.map, dust);
    return {std::move(paths), std::move(partition)};
}

/// The pattern, coarse enough to leave room for finer cracks within the number of shards.
Strike main_cracks(const RunMask& solid, Pixel pixel, StrikeSettings settings) {
    int& count = settings.cracks.count;
    count = static_cast<int>(
        count * std::clamp(std::sqrt(settings.shards / kShardsOfAPlainBlow), 1.0, kHardestBlow));
    Strike result = crack_by_pattern(solid, pixel, settings);
    while (count > 1 && result.partition.shard_count() > kPatternShare * settings.shards) {
        count = count * 2 / 3;
        if (count < 3) {
            settings.pattern = radial_cracks;
            settings.cracks.branch = 0;
        }
        result = crack_by_pattern(solid, pixel, settings);
    }
    return result;
}

}  // namespace

Random generator_for(const RunMask& solid, Pixel pixel, std::uint64_t seed) {
    constexpr int kCellsAcross = 8;
    const Pixel size = box_of(solid).size();
    const Pixel cell = pixel / std::max(1, std::max(size.x, size.y) / kCellsAcross);
    for (const int value : {solid[0].x0, solid[0].y, size.x, size.y, cell.x, cell.y}) {
        seed = hash_combine(seed, value);
    }
    return Random(seed);
}

std::vector<Polyline> pattern_cracks(const CrackSite& site, const CrackStyle& style,
                                     const StrikeSettings& settings, Random& random) {
    constexpr double kWorkPerTurn = 100;  // With the crack's branches.
    constexpr double kWorkPerPairOfCracks = 300;
    settings.meter.spend_each(style.count, kWorkPerTurn * site.reach() / style.segment +
                                               kWorkPerPairOfCracks * style.count);
    return settings.pattern(site, style, random);
}

void pay_for_meetings(std::span<const Polyline> old_cracks, const StrikeSettings& settings) {
    constexpr double kWorkPerCrackAndCorner = 40;
    constexpr double kPathsPerCrack = 10;  // With its rings and branches.
    const double paths =
        kPathsPerCrack * settings.cracks.count + 2 * static_cast<double>(old_cracks.size());
    for (const Polyline& old : old_cracks) {
        settings.meter.spend_each(old.size(), kWorkPerCrackAndCorner * paths);
    }
}

Strike strike(const RunMask& solid, Pixel pixel, const StrikeSettings& settings) {
    if (settings.map != nullptr) {
        Partition drawn = partition_by_map(solid, settings.picture_size, *settings.map,
                                           settings.min_area, settings.meter);
        if (drawn.shard_count() > 1) {
            return {trace_borders(drawn.map, EdgeStyle::Smooth), std::move(drawn)};
        }
    }
    const bool counted = settings.shards > 0;
    Strike result =
        (counted ? main_cracks(solid, pixel, settings) : crack_by_pattern(solid, pixel, settings));
    const int count = counted ? settings.shards : result.partition.shard_count() + settings.chips;
    refine(result, pixel, std::min(count, settings.most_shards), settings,
           generator_for(solid, pixel, ~settings.seed));
    return result;
}

}  // namespace shatterbox
