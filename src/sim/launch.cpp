#include "sim/launch.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace shatterbox {
namespace {

constexpr Range kSmallness{0.12, 5};
constexpr double kHop = 1.6;  ///< Metres a second, off the floor.

/// Metres a second. A slower piece keeps still while it cracks.
constexpr double kStillSpeed = 0.5;

/// Where any shards tumble, so do all that would take the plane's parts beyond the first figure. A
/// strike may always leave the second.
constexpr int kMostPartsInPlane = 1000;
constexpr int kLeastRoomInPlane = 100;
/// Of the tumblers of one strike, the largest so many bear what rests on them while they wait.
constexpr std::size_t kMostWaitingBodies = 500;

/// How widely the shards of one region differ in size, as measured: at 0 they would all be alike.
constexpr double kSizeSpread = 0.32;

struct Shard {
    Piece* piece = nullptr;
    double size = 0;      ///< Metres.
    double distance = 0;  ///< Pixels, from the strike to its centre.
    double smallness = 1;
    bool tumbles = false;
    bool is_light = false;  ///< It tumbles, and has no body while it waits.
};

Shard shard_of(const Stage& stage, Piece& piece, Vec2 strike) {
    return {&piece, stage.size_of(piece), glm::distance(piece.shape->moments.centroid, strike)};
}

double smallness_of(const Shard& shard, double median_size) {
    return std::clamp(median_size / shard.size, kSmallness.min, kSmallness.max);
}

/// Sorts them by size, and returns the median.
double measure(std::vector<Shard>& shards) {
    std::ranges::stable_sort(shards, {}, &Shard::size);
    const double median = shards[shards.size() / 2].size;
    for (Shard& shard : shards) {
        shard.smallness = smallness_of(shard, median);
    }
    return median;
}

/// Small shards and near ones have the least, and are the first to tumble.
double steadiness_of(const Shard& shard, double reach) {
    constexpr double kNear = 0.25;  // Of the reach.
    return shard.size * (shard.distance / reach + kNear);
}

/// Sorts them by steadiness. Each tumbles only if that brings the area nearer the share, or the
/// plane has no room for it.
void choose_tumblers(const Stage& stage, std::vector<Shard>& shards, double share, double reach) {
    std::ranges::stable_sort(shards, {},
                             [&](const Shard& shard) { return steadiness_of(shard, reach); });
    const auto free_area = [](const Shard& shard) {
        return shard.piece->pinned ? 0 : shard.size * shard.size;
    };
    double wanted =
        share * std::transform_reduce(shards.begin(), shards.end(), 0.0, std::plus(), free_area);
    auto in_plane = std::ssize(shards);
    const std::ptrdiff_t room =
        share > 0 ? std::max(kLeastRoomInPlane, kMostPartsInPlane - stage.work().parts) : in_plane;
    for (Shard& shard : shards) {
        shard.tumbles = !shard.piece->pinned &&
                        (free_area(shard) < 2 * wanted || in_plane > room) &&
                        fits_out_of_plane(stage, *shard.piece);
        wanted -= shard.tumbles ? free_area(shard) : 0;
        in_plane -= shard.tumbles ? 1 : 0;
    }
    std::size_t heavier = 0;
    for (Shard& shard : std::views::reverse(shards)) {
        shard.is_light = shard.tumbles && heavier++ >= kMostWaitingBodies;
    }
}

/// Pixels from the strike to the farthest corner of the outline.
double reach_of(const Shape& shape, Vec2 strike) {
    double reach = 1;
    for (const Ring& outline : shape.collider.outlines) {
        for (const Vec2 vertex : outline) {
            reach = std::max(reach, glm::distance(vertex, strike));
        }
    }
    return reach;
}

Random launch_generator(const Shape& parent, Pixel strike, const Settings& settings) {
    return Random(hash_combine(static_cast<std::uint64_t>(settings[Setting::Seed]),
                               hash_combine(parent.moments.area, strike.x + strike.y)));
}

/// A shard that is still on its way would hang in the air if it kept still, however slow it is.
bool keeps_still_while_cracking(const Stage& stage, const Piece& piece) {
    const bool is_adrift = piece.awake && piece.depth > 0 && !piece.is_slab;
    const double speed =
        glm::length(piece.motion.velocity) + std::abs(piece.motion.spin) * stage.size_of(piece) / 2;
    return !is_adrift && speed < kStillSpeed;
}

/// Orders the shards by steadiness, and says which of them tumble.
Launch launch_of(const Stage& stage, const Piece& parent, Pixel strike, const Settings& settings,
                 std::vector<Shard>& shards) {
    Launch launch{.strike = centre_of(strike),
                  .reach = reach_of(*parent.shape, centre_of(strike)),
                  .median_size = measure(shards),
                  .is_still = keeps_still_while_cracking(stage, parent),
                  .spray = {settings, stage.arena(),
                            launch_generator(*parent.shape, strike, settings).fork()}};
    const bool is_leaving = is_waiting_shard(parent) && parent.release->leaves_plane;
    choose_tumblers(stage, shards, is_leaving ? 1 : tumbling_share(settings), launch.reach);
    const auto [nearest, farthest] = std::ranges::minmax(shards, {}, &Shard::distance);
    launch.distances = {nearest.distance, farthest.distance};
    for (const Shard& shard : shards) {
        const double steadiness = steadiness_of(shard, launch.reach);
        launch.steadiest_tumbler = shard.tumbles ? steadiness : launch.steadiest_tumbler;
        launch.steadiest_light = shard.is_light ? steadiness : launch.steadiest_light;
    }
    return launch;
}

/// `burst` is the plain one, in the parent's own plane.
Release kick(const Shard& shard, Vec3 burst, const Launch& launch, Random& random) {
    const double farthest = std::max(1.0, launch.distances.max);
    return launch.spray.release_of(
        {burst, shard.smallness, std::min(1.0, shard.distance / farthest),
         launch.distances.min / farthest, shard.tumbles, shard.piece->motion.position},
        random);
}

void scatter_plates(std::span<Shard> shards, const Piece& parent, const Launch& launch,
                    const Settings& settings, Random random) {
    const Sheet face = parent.face_at(1);
    for (Shard& shard : shards) {
        shard.tumbles = true;
        const Vec3 away =
            unit_or_zero_in_space(face(shard.piece->shape->moments.centroid) - face(launch.strike));
        Release release = kick(shard, away * settings[Setting::Burst], launch, random);
        // They are clear of the plane already, so they need less speed in depth.
        release.velocity.z /= settings[Setting::PushZ] == 0 ? 2 : 1;
        release.velocity.y += parent.awake ? 0 : kHop * random.between(0.6, 1.6);
        shard.piece->release = release;
    }
}

/// Makes a part of a waiting shard go when that would have, or sooner, and the same way. Its cracks
/// go on with those around it.
void carry_on(Release& own, const Release& parents) {
    own.ticks = std::min(parents.ticks, parents.waited + own.ticks);
    own.waited = parents.waited;
    own.velocity += parents.velocity;
    own.is_driven = own.is_driven || (parents.is_driven && own.velocity.z > 0);
    own.is_heard = own.is_heard && parents.is_heard;
    own.strike = parents.strike;
}

double wait_of(const Settings& settings) {
    return settings[Setting::CrackTime] + settings[Setting::CrackHold];
}

/// What the releases of one strike have in common, for one that is due after `ticks`.
Release waiting(Release release, int ticks, const Launch& launch) {
    release.ticks = ticks;
    release.keeps_still = launch.is_still && ticks > 0;
    release.strike = launch.strike;
    return release;
}

/// If the release `is_heard`, that is from the nearest shard.
void give_releases(std::span<const Shard> shards, const Piece& parent, const Launch& launch,
                   const Settings& settings, bool is_heard, Random random) {
    const Piece* nearest = std::ranges::min(shards, {}, &Shard::distance).piece;
    for (const Shard& shard : shards) {
        Motion& motion = shard.piece->motion;
        const Vec2 carried = parent.motion.velocity_at(motion.position);
        Release release = waiting(
            kick(shard, {std::exchange(motion.velocity, carried) - carried, 0}, launch, random),
            shard.is_light && !launch.is_still ? 0
                                               : release_ticks(launch, shard.distance, settings),
            launch);
        release.needs_body = !shard.tumbles || (release.ticks > 0 && !shard.is_light);
        release.is_heard = is_heard && shard.piece == nearest;
        shard.piece->release = release;
    }
}

}  // namespace

bool fits_out_of_plane(const Stage& stage, const Piece& piece) {
    const double extent = glm::length(Vec2(piece.shape->box.size())) *
                          stage.object_of(piece).definition().metres_per_pixel();
    return extent + piece.thickness < 2 * largest_plate_reach(stage.arena());
}

bool has_noticeable_wait(const Settings& settings) {
    constexpr double kNoticeableSeconds = 0.2;
    return wait_of(settings) > kNoticeableSeconds;
}

bool is_waiting_shard(const Piece& piece) {
    return piece.release && !piece.is_slab;
}

Settings without_stages(const Settings& settings) {
    return Settings{{Setting::CrackTime, 0}, {Setting::CrackHold, 0}, {Setting::ReleaseTime, 0}}
        .over(settings);
}

Burst burst_of(const Stage& stage, const Piece& parent, Pixel strike, const Settings& settings) {
    const Moments& moments = parent.shape->moments;
    return {settings[Setting::Burst], pattern_at(settings.whole(Setting::Pattern)).burst_spread,
            stage.object_of(parent).definition().metres_per_pixel() *
                std::sqrt(moments.inertia / static_cast<double>(moments.area) +
                          length_squared(moments.centroid - centre_of(strike)))};
}

int release_ticks(const Launch& launch, double distance, const Settings& settings) {
    const Range& distances = launch.distances;
    const double turn = std::clamp(
        (distance - distances.min) / std::max(1e-9, distances.max - distances.min), 0.0, 1.0);
    return static_cast<int>(
        std::lround((wait_of(settings) + settings[Setting::ReleaseTime] * turn) * kTicksPerSecond));
}

void plan_releases(const Stage& stage, const Piece& parent, Pixel strike, const Settings& settings,
                   std::span<Piece> shards) {
    const bool is_plain = parent.in_plane() && !is_waiting_shard(parent) &&
                          wait_of(settings) + settings[Setting::ReleaseTime] == 0 &&
                          !is_lively(settings) && push_of(settings) == Vec3(0);
    if (is_plain || shards.empty()) {
        return;
    }
    std::vector<Shard> all;
    for (Piece& piece : shards) {
        all.push_back(shard_of(stage, piece, centre_of(strike)));
    }
    const Launch launch = launch_of(stage, parent, strike, settings, all);
    const Random random = launch_generator(*parent.shape, strike, settings);
    if (parent.loose) {
        scatter_plates(all, parent, launch, settings, random);
        return;
    }
    give_releases(all, parent, launch, settings, has_noticeable_wait(settings), random);
    for (Piece& piece : is_waiting_shard(parent) ? shards : std::span<Piece>()) {
        carry_on(*piece.release, *parent.release);
    }
}

Launch forecast_launch(const Stage& stage, const Piece& parent, Pixel strike,
                       const Settings& settings, std::span<Piece> regions,
                       std::span<const Refinement> refinements) {
    std::vector<Shard> likely;
    for (std::size_t i = 0; i < regions.size(); ++i) {
        const Shard region = shard_of(stage, regions[i], centre_of(strike));
        const int count = refinements[i].shards;
        double total = 0;
        for (int rank = 0; rank < count; ++rank) {
            // The logarithms of these sizes follow a bell curve.
            const double share = (rank + 0.5) / count;
            likely.emplace_back(region).size = std::pow(share / (1 - share), kSizeSpread);
            total += likely.back().size * likely.back().size;
        }
        for (Shard& shard : std::span(likely).last(count)) {
            shard.size *= region.size / std::sqrt(total);
        }
    }
    return launch_of(stage, parent, strike, settings, likely);
}

Release release_of_region(const Launch& launch, int ticks) {
    return waiting({}, ticks, launch);
}

void plan_late_releases(const Stage& stage, const Piece& region, const Launch& launch,
                        const Settings& settings, std::span<Piece> shards) {
    std::vector<Shard> all;
    all.reserve(shards.size());
    for (Piece& piece : shards) {
        Shard& shard = all.emplace_back(shard_of(stage, piece, launch.strike));
        const double steadiness = steadiness_of(shard, launch.reach);
        shard.smallness = smallness_of(shard, launch.median_size);
        shard.tumbles = steadiness <= launch.steadiest_tumbler && !piece.pinned &&
                        fits_out_of_plane(stage, piece);
        shard.is_light = shard.tumbles && steadiness <= launch.steadiest_light;
    }
    give_releases(all, region, launch, settings, region.release->is_heard,
                  launch_generator(*region.shape, region.shape->box.min, settings));
    for (Piece& piece : shards) {
        piece.release->waited = region.release->waited;
    }
}

}  // namespace shatterbox
