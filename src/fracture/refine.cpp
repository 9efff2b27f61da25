#include "fracture/refine.hpp"

#include <algorithm>
#include <iterator>
#include <queue>
#include <utility>

#include "fracture/crack_mask.hpp"
#include "fracture/crack_walk.hpp"
#include "fracture/moments.hpp"
#include "fracture/parallel.hpp"
#include "fracture/zone.hpp"

namespace shatterbox {
namespace {

/// Of the piece's reach. Beyond it, shards grow as the power below of their distance.
constexpr double kCrushedShare = 0.05;
constexpr double kGrowth = 1.65;
/// A shard is up to e to this power tougher or weaker than its parent, which leaves a few slabs. It
/// is never weaker than at first: a weak patch would be crushed, and look like a second impact.
constexpr double kToughnessDrift = 1.1;
/// Of the cracks: those that take off only a tip or a sliver, which is where grit comes from.
constexpr double kChippingShare = 0.45;
constexpr int kMostSamplesForAChip = 24;
/// Radians off the way to the strike, which gives a dagger its point; and off the way across it.
constexpr double kLean = 0.16;
constexpr double kSlant = 0.75;
constexpr int kTries = 6;
constexpr double kOvershoot = 2;  ///< Pixels.
/// Of the piece's area: what chips come from, for each root of their number, and at most.
constexpr double kChippedShare = 0.024;
constexpr double kMostChippedShare = 0.18;
/// A strike of more shards than the first figure is made in two steps. The first step stops at the
/// second figure, and then each of those regions is cracked alone.
constexpr int kMostShardsInOneStep = 2500;
constexpr int kCoarseRegions = 250;
/// Shards toughen as they split, so a region with twice the strain gives less than twice as many.
constexpr double kShareGrowth = 0.75;
/// In least areas: the mean shard of a region that can be cracked no further.
constexpr double kFinestMeanArea = 2.8;
constexpr double kWorkPerTry = 8000;
constexpr double kWorkPerRunTried = 50;

struct Region {
    RunMask pixels;
    Moments moments;
    double toughness = 1;
};

/// Each pixel is as likely as any other.
Vec2 random_point(const Region& region, Random& random) {
    double left = random.between(0, static_cast<double>(region.moments.area));
    auto run = region.pixels.begin();
    for (; left >= run->length() && run + 1 != region.pixels.end(); ++run) {
        left -= run->length();
    }
    return {run->x0 + left, run->y + 0.5};
}

/// The least and the greatest distance of the pixels from `origin` along `axis`.
Vec2 extent_along(const RunMask& pixels, Vec2 origin, Vec2 axis) {
    Bounds bounds;
    for (const Run& run : pixels) {
        for (const int x : {run.x0, run.x1 - 1}) {
            bounds.include(Vec2(glm::dot(centre_of({x, run.y}) - origin, axis)));
        }
    }
    return {bounds.min.x, bounds.max.x};
}

/// The ragged patch around the strike that has about that share of the piece.
Zone chipped_zone(const LabelMap& piece, Vec2 strike, double share, Random random) {
    const double wanted = share * static_cast<double>(area_of(piece));
    const auto zone_of = [&](double radius) {
        Random same = random;
        return crater_at(strike, radius, same);
    };
    // At an edge or on a thin part, a circle of that area is partly empty.
    const double radius = std::sqrt(wanted / kPi);
    const auto found = static_cast<double>(
        area_of(cut(piece, pixels_inside(zone_of(radius).outline, box_of(piece))).covered));
    return zone_of(radius * std::sqrt(std::min(2.0, wanted / std::max(1.0, found))));
}

class Refiner {
public:
    Refiner(Vec2 strike, double reach, const StrikeSettings& settings, Random random)
        : strike_(strike), reach_(reach), settings_(&settings), random_(random) {}

    std::vector<Region> regions;

    void put(std::size_t index, RunMask pixels, double parents_toughness) {
        put_as_tough(index, std::move(pixels),
                     std::max(1.0, parents_toughness * std::exp(random_.between(-kToughnessDrift,
                                                                                kToughnessDrift))));
    }

    void put_as_tough(std::size_t index, RunMask pixels, double toughness) {
        const Moments moments = moments_of(pixels);
        regions.resize(std::max(regions.size(), index + 1));
        regions[index] = {std::move(pixels), moments, toughness};
        if (static_cast<double>(moments.area) >= 2 * (settings_->min_area + 1)) {
            most_strained_.emplace(strain_of(regions[index]), index);
        }
    }

    void crack_until(int count, std::vector<Polyline>& cracks) {
        while (std::ssize(regions) < count && crack_next(cracks)) {
        }
    }

    /// Takes the parts of a shard that lie in the zone, unless there are `most` regions already.
    /// Only those can be cracked further.
    void put_chipped(RunMask shard, const RunMask& zone, const RunMask& rim, std::ptrdiff_t most) {
        std::vector<RunMask> masks;
        if (std::ssize(regions) < most && !cut(rim, shard).covered.empty()) {
            masks = parts_of(shard, rim);
        }
        if (masks.empty()) {
            masks.push_back(std::move(shard));
        }
        for (RunMask& part : masks) {
            if (2 * area_of(cut(zone, part).covered) > area_of(part)) {
                put(regions.size(), std::move(part), 1);
            } else {
                regions.push_back({std::move(part), {}});
            }
        }
    }

    /// How each region is to be cracked, for `count` shards in all.
    std::vector<Refinement> refinements(int count) {
        std::vector<Demand> demands;
        demands.reserve(regions.size());
        for (const Region& region : regions) {
            demands.push_back({std::pow(strain_of(region), kShareGrowth),
                               static_cast<int>(static_cast<double>(region.moments.area) /
                                                (kFinestMeanArea * (settings_->min_area + 1)))});
        }
        std::vector<Refinement> result;
        result.reserve(regions.size());
        for (const int shards : share_out(count, demands)) {
            result.push_back({strike_, reach_, regions[result.size()].toughness,
                              static_cast<std::uint64_t>(random_.below(1 << 30)), shards});
        }
        return result;
    }

    std::vector<RunMask> take_masks() {
        std::vector<RunMask> masks;
        masks.reserve(regions.size());
        for (Region& region : regions) {
            masks.push_back(std::move(region.pixels));
        }
        return masks;
    }

    /// False once no region has room for a crack.
    bool crack_next(std::vector<Polyline>& cracks) {
        if (most_strained_.empty()) {
            return false;
        }
        const std::size_t index = most_strained_.top().second;
        most_strained_.pop();
        for (int attempt = 0; attempt < kTries; ++attempt) {
            const Region& region = regions[index];
            const WorkMeter meter = settings_->meter;
            meter.spend(kWorkPerTry + kWorkPerRunTried * static_cast<double>(region.pixels.size()));
            const PixelBox box = box_of(region.pixels);
            Polyline crack = crack_through(region, box, attempt < kTries / 2);
            std::vector<RunMask> masks =
                parts_of(region.pixels, crack_mask({&crack, 1}, box, meter));
            if (!masks.empty()) {
                const double toughness = region.toughness;
                for (std::size_t part = 0; part < masks.size(); ++part) {
                    put(part == 0 ? index : regions.size(), std::move(masks[part]), toughness);
                }
                cracks.push_back(std::move(crack));
                break;
            }
        }
        return true;
    }

private:
    /// None, unless the cracks part the pixels and leave no dust.
    [[nodiscard]] std::vector<RunMask> parts_of(const RunMask& pixels,
                                                const RunMask& cracks) const {
        const Partition parts =
            partition_by_cracks(pixels, cracks, settings_->min_area, settings_->meter);
        std::vector<RunMask> masks = separate(parts.map, parts.dust_label() + 1);
        masks.resize(parts.shard_count() >= 2 && masks.back().empty() ? parts.shard_count() : 0);
        return masks;
    }

    [[nodiscard]] double strain_of(const Region& region) const {
        const double distance = glm::distance(region.moments.centroid, strike_) / reach_;
        return static_cast<double>(region.moments.area) / region.toughness /
               std::pow(distance + kCrushedShare, kGrowth);
    }

    [[nodiscard]] double lengthwise_at(Vec2 point) const {
        return settings_->shard_form.follows_grain ? settings_->grain : angle_of(point - strike_);
    }

    Polyline crack_through(const Region& region, const PixelBox& box, bool may_chip) {
        const Vec2 along = direction(lengthwise_at(region.moments.centroid));
        const Vec2 length = extent_along(region.pixels, strike_, along);
        const Vec2 width = extent_along(region.pixels, strike_, perpendicular(along));
        const bool lengthwise =
            length.y - length.x <
            (width.y - width.x) * settings_->shard_form.slenderness * random_.between(0.4, 1.6);
        Vec2 point = random_point(region, random_);
        if (may_chip && random_.between(0, 1) < kChippingShare) {
            const Vec2 outward =
                lengthwise ? perpendicular(along) * random_.between(-1, 1) : -along;
            for (int samples = random_.below(kMostSamplesForAChip); samples > 0; --samples) {
                const Vec2 other = random_point(region, random_);
                point = glm::dot(other - point, outward) > 0 ? other : point;
            }
        }
        const Vec2 way = direction(lengthwise_at(point) +
                                   (lengthwise ? random_.between(-kLean, kLean)
                                               : kPi / 2 + random_.between(-kSlant, kSlant)));
        const Vec2 far = way * glm::length(Vec2(box.size()));
        const Polyline line{point - far, point + far};
        const RunMask crossed = cut(region.pixels, crack_mask({&line, 1}, box)).covered;
        const Vec2 ends = crossed.empty() ? Vec2(0) : extent_along(crossed, point, way);
        return crack_between(point + way * (ends.x - kOvershoot),
                             point + way * (ends.y + kOvershoot), settings_->cracks, random_);
    }

    Vec2 strike_;
    double reach_;
    const StrikeSettings* settings_;
    Random random_;
    std::priority_queue<std::pair<double, std::size_t>> most_strained_;
};

std::vector<RunMask> shards_of(RunMask region, const Refinement& refinement,
                               const StrikeSettings& settings, std::vector<Polyline>& cracks) {
    Refiner refiner(refinement.strike, refinement.reach, settings, Random(refinement.seed));
    refiner.put_as_tough(0, std::move(region), refinement.toughness);
    refiner.crack_until(refinement.shards, cracks);
    return refiner.take_masks();
}

std::vector<RunMask> shards_of_all(std::vector<RunMask> regions,
                                   std::span<const Refinement> refinements,
                                   const StrikeSettings& settings, std::vector<Polyline>& cracks) {
    std::vector<std::vector<RunMask>> parts(regions.size());
    std::vector<std::vector<Polyline>> lines(regions.size());
    in_parallel(regions.size(), !settings.meter.is_on(), [&](std::size_t i) {
        parts[i] = shards_of(std::move(regions[i]), refinements[i], settings, lines[i]);
    });
    std::vector<RunMask> shards;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        std::ranges::move(parts[i], std::back_inserter(shards));
        std::ranges::move(lines[i], std::back_inserter(cracks));
    }
    return shards;
}

}  // namespace

Strike refined(RunMask region, const Refinement& refinement, const StrikeSettings& settings) {
    Strike result;
    result.partition =
        partition_of(shards_of(std::move(region), refinement, settings, result.cracks), {});
    return result;
}

void refine(Strike& strike, Pixel pixel, int count, const StrikeSettings& settings, Random random) {
    Partition& partition = strike.partition;
    if (partition.shard_count() >= count) {
        return;
    }
    Refiner refiner(centre_of(pixel), CrackSite{pixel, box_of(partition.map)}.reach(), settings,
                    random);
    std::vector<RunMask> masks = separate(partition.map, partition.dust_label() + 1);
    const int shards = partition.shard_count();
    if (settings.shards > 0) {
        for (int shard = 0; shard < shards; ++shard) {
            refiner.put(shard, std::move(masks[shard]), 1);
        }
    } else {
        const double share = std::min(kMostChippedShare, kChippedShare * std::sqrt(settings.chips));
        const PixelBox box = box_of(partition.map);
        Ring outline = chipped_zone(partition.map, centre_of(pixel), share, random.fork()).outline;
        const RunMask zone = pixels_inside(outline, box);
        outline.push_back(outline.front());
        const RunMask rim = crack_mask({&outline, 1}, box, settings.meter);
        for (int shard = 0; shard < shards; ++shard) {
            refiner.put_chipped(std::move(masks[shard]), zone, rim, count - (shards - shard));
        }
        strike.cracks.push_back(std::move(outline));
    }
    const bool has_two_steps = settings.shards > kMostShardsInOneStep;
    refiner.crack_until(has_two_steps ? std::min(count, kCoarseRegions) : count, strike.cracks);
    // A preview that asks for fewer gets only the coarse regions, since those are exact.
    std::vector<Refinement> refinements = has_two_steps && count == settings.shards
                                              ? refiner.refinements(count)
                                              : std::vector<Refinement>();
    std::vector<RunMask> parts = refiner.take_masks();
    if (settings.stays_coarse) {
        strike.refinements = std::move(refinements);
    } else if (!refinements.empty()) {
        parts = shards_of_all(std::move(parts), refinements, settings, strike.cracks);
    }
    partition = partition_of(parts, masks.back());
}

}  // namespace shatterbox
