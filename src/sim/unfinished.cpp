#include "sim/unfinished.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "fracture/parallel.hpp"
#include "fracture/refine.hpp"
#include "sim/division.hpp"

namespace shatterbox {
namespace {

/// Shorter stages round to one tick, in which all the shards would have to be made.
constexpr double kLeastTicksToFinish = 1.5;
/// However long the stages are, the fine cracks come at least so quickly.
constexpr double kLeastShardsPerTick = 900;
/// The first tick is played in the same frame as the strike, whose cost is like so many shards'.
constexpr double kShardsThatCostTheStrike = 1000;
/// Later ticks must also move the shards that have let go, so early ones do more than their share.
constexpr double kHaste = 1.1;

struct Turn {
    std::size_t region = 0;
    double distance = 0;  ///< Pixels, from the strike to its nearest pixel.
    int deadline = 0;     ///< The tick in which its first shard may let go.
    int shards = 0;
    int due = 0;
};

/// Makes the busiest tick as light as the deadlines allow. The earliest of those must come first.
void spread_over_ticks(std::span<Turn> turns) {
    for (int tick = 1; !turns.empty(); ++tick) {
        double done = tick == 1 ? kShardsThatCostTheStrike : 0;
        double pace = kLeastShardsPerTick;
        double sum = done;
        for (const Turn& turn : turns) {
            sum += turn.shards;
            pace = std::max(pace, kHaste * sum / (turn.deadline - tick + 1));
        }
        for (; !turns.empty() && (done < pace || turns.front().deadline == tick);
             turns = turns.subspan(1)) {
            turns.front().due = tick;
            done += turns.front().shards;
        }
    }
}

std::vector<std::size_t> regions_due(const Stage& stage) {
    std::vector<std::size_t> due;
    const std::span<const Piece> pieces = stage.pieces();
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        if (const Boxed<Release>& release = pieces[index].release;
            release && release->unfinished && release->waited >= release->unfinished->due) {
            due.push_back(index);
        }
    }
    return due;
}

Breakage crack_region(const Object& object, const Piece& region, WorkMeter meter) {
    const Unfinished& unfinished = *region.release->unfinished;
    const Settings& settings = unfinished.strike->settings;
    StrikeSettings how = object.strike_settings(*region.shape, settings);
    how.meter = meter;
    Strike result = refined(region.shape->solid, unfinished.refinement, how);
    // The lineage of its shards has the coarse cracks that may bound them, besides their own.
    const Bounds around = Bounds{Vec2(region.shape->box.min), Vec2(region.shape->box.max)}.grown(1);
    std::ranges::copy_if(region.lineage->cracks, std::back_inserter(result.cracks),
                         [&](const Polyline& crack) { return bounds_of(crack).overlaps(around); });
    return break_shape(object, *region.shape, std::move(result), settings, true, meter,
                       Threads::One);
}

/// They are of the same strike and generation as the region.
std::vector<Piece> shards_of_region(Stage& stage, const Piece& region, Breakage breakage) {
    const CoarseStrike& strike = *region.release->unfinished->strike;
    const Lineage& lineage = *region.lineage;
    const Vec2 point = region.placement(strike.launch.strike);
    std::vector<Piece> shards =
        divide(stage, region, std::move(breakage),
               {lineage.parent, lineage.strike, lineage.settings}, strike.settings,
               [&](const Placed& part) { return strike.burst.at(part.motion.position - point); });
    for (Piece& shard : shards) {
        shard.depth = region.depth;
        shard.pinned = strike.frame_may_hold && stage.object_of(shard).frame_holds(*shard.shape);
        shard.owed = strike.owed;
    }
    plan_late_releases(stage, region, strike.launch, strike.settings, shards);
    return shards;
}

}  // namespace

bool has_time_to_finish(const Piece& piece, const Settings& settings) {
    const double seconds = settings[Setting::CrackTime] + settings[Setting::CrackHold] +
                           settings[Setting::ReleaseTime];
    return piece.in_plane() && !is_waiting_shard(piece) &&
           seconds * kTicksPerSecond >= kLeastTicksToFinish;
}

void schedule_regions(std::vector<Piece>& regions, std::span<const Refinement> refinements,
                      CoarseStrike strike) {
    const auto shared = std::make_shared<const CoarseStrike>(std::move(strike));
    const Launch& launch = shared->launch;
    std::vector<Turn> turns;
    turns.reserve(regions.size());
    for (std::size_t i = 0; i < regions.size(); ++i) {
        const double distance = glm::distance(
            centre_of(nearest_pixel(regions[i].shape->solid, launch.strike)), launch.strike);
        turns.push_back({i, distance,
                         std::max(1, release_ticks(launch, distance, shared->settings)),
                         refinements[i].shards});
    }
    std::ranges::stable_sort(turns, {}, &Turn::distance);
    spread_over_ticks(turns);
    // In this order, a region's shards move only the regions after it in the stage's list.
    std::vector<Piece> ordered;
    ordered.reserve(regions.size());
    for (const Turn& turn : turns) {
        // A region never lets go itself, but a slab beside it waits for as long as it would.
        const double distance =
            glm::distance(regions[turn.region].shape->moments.centroid, launch.strike);
        Release release = release_of_region(
            launch, std::max(turn.due + 1, release_ticks(launch, distance, shared->settings)));
        release.is_heard = ordered.empty() && has_noticeable_wait(shared->settings);
        release.unfinished = std::make_shared<const Unfinished>(
            Unfinished{shared, refinements[turn.region], turn.due});
        ordered.emplace_back(std::move(regions[turn.region])).release = std::move(release);
    }
    regions = std::move(ordered);
}

void finish_due_regions(Stage& stage) {
    const std::vector<std::size_t> due = regions_due(stage);
    if (due.empty()) {
        return;
    }
    const WorkMeter meter = stage.meter(kBreaking);
    const std::span<const Piece> pieces = stage.pieces();
    std::vector<Breakage> batch(due.size());
    in_parallel(due.size(), due.size() > 1 && !meter.is_on(), [&](std::size_t i) {
        batch[i] = crack_region(stage.object_of(pieces[due[i]]), pieces[due[i]], meter);
    });
    const std::size_t count_before = pieces.size();
    for (std::size_t i = 0; i < due.size(); ++i) {
        const std::size_t index = due[i] + (stage.pieces().size() - count_before);
        replace_by_shards(stage, index,
                          shards_of_region(stage, stage.pieces()[index], std::move(batch[i])));
    }
}

}  // namespace shatterbox
