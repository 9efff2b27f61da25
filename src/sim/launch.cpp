#include "sim/launch.hpp"

#include <algorithm>
#include <numeric>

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

struct Shard {
    Piece* piece = nullptr;
    double size = 0;      ///< Metres.
    double distance = 0;  ///< Pixels, from the strike to its centre.
    double smallness = 1;
    bool tumbles = false;
};

std::vector<Shard> measure(const Stage& stage, std::span<Piece> pieces, Vec2 strike) {
    std::vector<Shard> shards;
    for (Piece& piece : pieces) {
        shards.push_back(
            {&piece, stage.size_of(piece), glm::distance(piece.shape->moments.centroid, strike)});
    }
    std::ranges::stable_sort(shards, {}, &Shard::size);
    const double median = shards[shards.size() / 2].size;
    for (Shard& shard : shards) {
        shard.smallness = std::clamp(median / shard.size, kSmallness.min, kSmallness.max);
    }
    return shards;
}

/// Small ones and near ones first, and each only if it brings the area nearer the share, or the
/// plane has no room for it.
void choose_tumblers(const Stage& stage, std::vector<Shard>& shards, double share, double reach) {
    constexpr double kNear = 0.25;  // Of the reach.
    std::ranges::stable_sort(shards, {}, [&](const Shard& shard) {
        return shard.size * (shard.distance / reach + kNear);
    });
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

void plan_releases(const Stage& stage, const Piece& parent, Pixel strike, const Settings& settings,
                   std::span<Piece> shards) {
    const double wait = settings[Setting::CrackTime] + settings[Setting::CrackHold];
    const double wave = settings[Setting::ReleaseTime];
    const bool is_plain = parent.in_plane() && wait + wave == 0 &&
                          settings[Setting::BurstSpin] == 0 && settings[Setting::Tumble] == 0;
    if (is_plain || shards.empty()) {
        return;
    }
    const Vec2 point = centre_of(strike);
    Random random(hash_combine(static_cast<std::uint64_t>(settings[Setting::Seed]),
                               hash_combine(parent.shape->moments.area, strike.x + strike.y)));
    std::vector<Shard> all = measure(stage, shards, point);
    if (parent.loose) {
        scatter_plates(parent, point, settings, all, random);
        return;
    }
    const double reach = reach_of(*parent.shape, point);
    choose_tumblers(stage, all, settings[Setting::Tumble], reach);
    const auto [nearest, farthest] = std::ranges::minmax(all, {}, &Shard::distance);
    const bool is_still = glm::length(parent.motion.velocity) +
                              std::abs(parent.motion.spin) * stage.size_of(parent) / 2 <
                          kStillSpeed;
    auto tumblers = static_cast<std::size_t>(std::ranges::count_if(all, &Shard::tumbles));
    for (const Shard& shard : all) {
        Motion& motion = shard.piece->motion;
        const Vec2 carried = parent.motion.velocity_at(motion.position);
        Release release =
            kick(shard, {std::exchange(motion.velocity, carried) - carried, 0}, settings, random);
        const double turn = (shard.distance - nearest.distance) /
                            std::max(1e-9, farthest.distance - nearest.distance);
        release.ticks = static_cast<int>(std::lround((wait + wave * turn) * kTicksPerSecond));
        if (shard.tumbles && tumblers-- > kMostWaitingBodies && !is_still) {
            release.ticks = 0;
        }
        release.needs_body = !shard.tumbles || (release.ticks > 0 && tumblers < kMostWaitingBodies);
        release.keeps_still = is_still && release.ticks > 0;
        release.is_heard = shard.piece == nearest.piece && wait > kNoticeableWait;
        release.strike = point;
        release.crack_speed =
            reach / std::max(1e-3, settings[Setting::CrackTime] * kTicksPerSecond);
        shard.piece->release = release;
    }
}

}  // namespace shatterbox
