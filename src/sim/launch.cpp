#include "sim/launch.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace shatterbox {
namespace {

/// How spin and speed go with a shard's smallness: the median shard's size over its own.
constexpr double kSpinPower = 0.6;
constexpr double kSpeedPower = 0.45;
constexpr Range kSmallness{0.12, 5};
constexpr double kMostSpin = 5000 * kRadiansPerDegree;  ///< Box2D allows a little more.
constexpr double kLeastTumbleSpin = 90 * kRadiansPerDegree;
constexpr double kScatter = 0.35;  ///< Of the burst, in any direction.

/// Metres a second in depth: enough to clear the plane, and more for each of the burst.
constexpr double kLeastDepthSpeed = 0.9;
constexpr double kDepthSpeedPerBurst = 0.65;
/// Of the burst: what a shard gains by meeting no neighbour, and upward, so that it arcs.
constexpr double kTumblersExtra = 0.4;
constexpr double kLift = 0.4;
constexpr double kAwayShare = 0.58;  ///< The blow comes from the viewer.
constexpr double kHop = 1.6;         ///< Metres a second, off the floor.

/// Metres a second. A slower piece keeps still while it cracks.
constexpr double kStillSpeed = 0.5;
/// Seconds. After a longer wait, letting go has a sound of its own.
constexpr double kNoticeableWait = 0.2;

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

/// `burst` is the plain one, in the parent's own plane.
Release kick(const Shard& shard, Vec3 burst, const Settings& settings, Random& random) {
    Release release{.velocity = burst, .leaves_plane = shard.tumbles};
    double spin = settings[Setting::BurstSpin] * kRadiansPerDegree;
    const double liveliness = std::pow(shard.smallness, kSpeedPower);
    if (spin > 0) {
        const Vec3 scatter(direction(random.between(0, 2 * kPi)) * kScatter, 0);
        release.velocity = (unit_or_zero_in_space(burst) + scatter) * settings[Setting::Burst] *
                           liveliness * random.between(0.55, 1.45);
    }
    Vec3 axis(0, 0, random.below(2) == 0 ? 1 : -1);
    if (shard.tumbles) {
        const double way = random.between(0, 1) < kAwayShare ? -1 : 1;
        release.velocity.z +=
            way * (kLeastDepthSpeed + kDepthSpeedPerBurst * settings[Setting::Burst] * liveliness *
                                          random.between(0, 2));
        release.velocity += kTumblersExtra * Vec3(Vec2(release.velocity), 0);
        release.velocity.y += settings[Setting::Gravity] > 0 ? kLift * settings[Setting::Burst] : 0;
        // The end that is nearer the strike leads, so the piece opens like petals.
        const Vec3 hinge = glm::cross(unit_or_zero_in_space(burst), Vec3(0, 0, -way));
        axis = unit_or_zero_in_space(0.8 * hinge + random_axis(random));
        spin = std::max(spin, kLeastTumbleSpin);
    }
    release.spin = axis * std::min(kMostSpin, spin * std::pow(shard.smallness, kSpinPower) *
                                                  random.between(0.55, 1.45));
    return release;
}

void scatter_plates(const Piece& parent, Vec2 strike, const Settings& settings,
                    std::vector<Shard>& shards, Random& random) {
    const Sheet face = parent.face_at(1);
    for (Shard& shard : shards) {
        shard.tumbles = true;
        const Vec3 away =
            unit_or_zero_in_space(face(shard.piece->shape->moments.centroid) - face(strike));
        Release release = kick(shard, away * settings[Setting::Burst], settings, random);
        release.velocity.z /= 2;
        release.velocity.y += parent.awake ? 0 : kHop * random.between(0.6, 1.6);
        shard.piece->release = release;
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

/// Orders the shards by steadiness, and says which of them tumble.
Launch launch_of(const Stage& stage, const Piece& parent, Vec2 strike, const Settings& settings,
                 std::vector<Shard>& shards) {
    Launch launch{.strike = strike, .reach = reach_of(*parent.shape, strike)};
    launch.median_size = measure(shards);
    choose_tumblers(stage, shards, settings[Setting::Tumble], launch.reach);
    const auto [nearest, farthest] = std::ranges::minmax(shards, {}, &Shard::distance);
    launch.distances = {nearest.distance, farthest.distance};
    launch.is_still = glm::length(parent.motion.velocity) +
                          std::abs(parent.motion.spin) * stage.size_of(parent) / 2 <
                      kStillSpeed;
    for (const Shard& shard : shards) {
        const double steadiness = steadiness_of(shard, launch.reach);
        launch.steadiest_tumbler = shard.tumbles ? steadiness : launch.steadiest_tumbler;
        launch.steadiest_light = shard.is_light ? steadiness : launch.steadiest_light;
    }
    return launch;
}

double wait_of(const Settings& settings) {
    return settings[Setting::CrackTime] + settings[Setting::CrackHold];
}

Random launch_generator(const Shape& parent, Pixel strike, const Settings& settings) {
    return Random(hash_combine(static_cast<std::uint64_t>(settings[Setting::Seed]),
                               hash_combine(parent.moments.area, strike.x + strike.y)));
}

/// What the releases of one strike have in common, for one that is due after `ticks`.
Release waiting(Release release, int ticks, const Launch& launch, const Settings& settings) {
    release.ticks = ticks;
    release.keeps_still = launch.is_still && ticks > 0;
    release.strike = launch.strike;
    release.crack_speed =
        launch.reach / std::max(1e-3, settings[Setting::CrackTime] * kTicksPerSecond);
    return release;
}

/// The nearest shard `is_heard` if the wait is long enough.
void give_releases(std::span<const Shard> shards, const Piece& parent, const Launch& launch,
                   const Settings& settings, bool is_heard, Random random) {
    const Piece* nearest = std::ranges::min(shards, {}, &Shard::distance).piece;
    for (const Shard& shard : shards) {
        Motion& motion = shard.piece->motion;
        const Vec2 carried = parent.motion.velocity_at(motion.position);
        Release release = waiting(
            kick(shard, {std::exchange(motion.velocity, carried) - carried, 0}, settings, random),
            shard.is_light && !launch.is_still ? 0
                                               : release_ticks(launch, shard.distance, settings),
            launch, settings);
        release.needs_body = !shard.tumbles || (release.ticks > 0 && !shard.is_light);
        release.is_heard =
            is_heard && shard.piece == nearest && wait_of(settings) > kNoticeableWait;
        shard.piece->release = release;
    }
}

}  // namespace

bool fits_out_of_plane(const Stage& stage, const Piece& piece) {
    const double extent = glm::length(Vec2(piece.shape->box.size())) *
                          stage.object_of(piece).definition().metres_per_pixel();
    return extent + piece.thickness < 2 * largest_plate_reach(stage.arena());
}

Vec3 random_axis(Random& random) {
    const double z = random.between(-1, 1);
    return {direction(random.between(0, 2 * kPi)) * std::sqrt(1 - z * z), z};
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
    const bool is_plain = parent.in_plane() &&
                          wait_of(settings) + settings[Setting::ReleaseTime] == 0 &&
                          settings[Setting::BurstSpin] == 0 && settings[Setting::Tumble] == 0;
    if (is_plain || shards.empty()) {
        return;
    }
    const Vec2 point = centre_of(strike);
    Random random = launch_generator(*parent.shape, strike, settings);
    std::vector<Shard> all;
    for (Piece& piece : shards) {
        all.push_back(shard_of(stage, piece, point));
    }
    if (parent.loose) {
        measure(all);
        scatter_plates(parent, point, settings, all, random);
        return;
    }
    const Launch launch = launch_of(stage, parent, point, settings, all);
    give_releases(all, parent, launch, settings, true, random);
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
    return launch_of(stage, parent, centre_of(strike), settings, likely);
}

Release release_of_region(const Launch& launch, int ticks, const Settings& settings) {
    return waiting({}, ticks, launch, settings);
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
