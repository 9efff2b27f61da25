#include "sim/spray.hpp"

#include <algorithm>

#include "fracture/random_axis.hpp"

namespace shatterbox {
namespace {

/// How spin, speed and the push go with a shard's smallness.
constexpr double kSpinPower = 0.6;
constexpr double kSpeedPower = 0.45;
constexpr double kPushPower = 0.3;
constexpr double kMostSpin = 5000 * kRadiansPerDegree;  ///< Box2D allows a little more.
constexpr double kLeastTumbleSpin = 90 * kRadiansPerDegree;
constexpr double kScatter = 0.45;  ///< Of the burst, in any direction.

/// Of the burst: a tumbler's outward speed at the strike and at the rim. The near ones go mostly in
/// depth, and so keep the middle filled.
constexpr Range kFleeing{0.3, 1.3};

/// Metres a second in depth: enough to clear the plane, and more for each of the burst.
constexpr double kLeastDepthSpeed = 0.9;
constexpr double kDepthSpeedPerBurst = 0.65;
/// Of the burst: what a shard gains by meeting no neighbour, and upward, so that it arcs.
constexpr double kTumblersExtra = 0.4;
constexpr double kLift = 0.4;
constexpr double kAwayShare = 0.58;  ///< With no push, the blow comes from the viewer.
/// Metres a second of push in depth, at which nearly all tumblers start its way.
constexpr double kDecisivePush = 3;

/// Of the burst: how much stronger it is on one side, and in each of three jets.
constexpr double kLean = 0.4;
constexpr double kJetStrength = 0.25;

/// The remoteness, beyond the least, at which a shard gets half of the push. A harder blow carries
/// more of the piece with it.
constexpr Range kHalfPushRemoteness{0.35, 0.8};
constexpr Range kWideningPush{5, 20};  ///< Metres a second, over which that grows.
constexpr double kMostPushShare = 1.25;
/// For each metre along the push: how far a shard strays outward, at most, and in any direction.
constexpr double kConeWidth = 0.45;
constexpr double kConeBlur = 0.12;
/// At 1, a push toward the viewer aims each shard at the eye. At 0 they fly side by side, and those
/// of a wide picture leave the frame before they have come near.
constexpr double kHoming = 0.9;

/// A shard's speed as a multiple of the typical one. As in footage of a real break, many hardly
/// move and a few are several times as fast. Shards of equal speeds would make a hollow shell.
double draw_vigour(Random& random) {
    constexpr double kTail = 0.9;  // At 0 all would be alike, and at 1 the spread is exponential.
    constexpr double kMostVigour = 3.5;
    return std::min(kMostVigour, std::pow(-std::log1p(-random.between(0, 1)), kTail));
}

Settings with_push(Vec2 push, const Settings& settings) {
    return Settings{{Setting::PushX, push.x}, {Setting::PushY, push.y}, {Setting::PushZ, 0}}.over(
        settings);
}

}  // namespace

Spray::Spray(const Settings& settings, Vec2 arena, Random random)
    : burst_(settings[Setting::Burst]),
      lift_(settings[Setting::Gravity] > 0 ? kLift * burst_ : 0),
      push_(push_of(settings)),
      spin_(settings[Setting::BurstSpin] * kRadiansPerDegree),
      is_lively_(is_lively(settings)),
      away_share_(std::clamp(kAwayShare - push_.z / kDecisivePush / 2, 0.08, 0.92)),
      lean_(random.between(0, 2 * kPi)),
      jets_(random.between(0, 2 * kPi)),
      eye_(Space::of_arena(arena).eye),
      middle_(arena / 2.0) {}

double Spray::lopsidedness(Vec3 outward) const {
    const double angle = std::atan2(outward.y, outward.x);
    return 1 + kLean * std::cos(angle - lean_) + kJetStrength * std::cos(3 * angle - jets_);
}

Vec3 Spray::push_on(const Thrown& shard, double vigour, Random& random) const {
    const double half =
        std::lerp(kHalfPushRemoteness.min, kHalfPushRemoteness.max,
                  glm::smoothstep(kWideningPush.min, kWideningPush.max, glm::length(push_)));
    const double nearness =
        1 / (1 + std::pow((shard.remoteness - shard.least_remoteness) / half, 2));
    const double share = std::min(
        kMostPushShare, nearness * std::pow(shard.smallness, kPushPower) * std::sqrt(vigour));
    // The eye looks down on the arena, so what is to fly at it must rise as it comes.
    const Vec2 from = glm::mix(middle_, shard.position, push_.z > 0 ? kHoming : 0);
    const Vec3 push = push_ + Vec3((Vec2(eye_) - from) * (push_.z / eye_.z), 0);
    const Vec3 way = unit_or_zero_in_space(push);
    const Vec3 outward = unit_or_zero_in_space(shard.burst);
    const double width = kConeWidth * random.between(0, 1);
    const Vec3 stray =
        (outward - way * glm::dot(outward, way)) * width + random_axis(random) * kConeBlur;
    return unit_or_zero_in_space(way + stray) * glm::length(push) * share;
}

Release Spray::release_of(const Thrown& shard, Random& random) const {
    Release release{.velocity = shard.burst, .leaves_plane = shard.tumbles};
    const Vec3 outward = unit_or_zero_in_space(shard.burst);
    // In the plane, a shard that hardly moved would only be in the way of its neighbours.
    const double vigour = std::lerp(1.0, draw_vigour(random), shard.tumbles ? 1 : 0.5);
    const double speed = burst_ * std::pow(shard.smallness, kSpeedPower) * vigour;
    if (is_lively_) {
        const Vec3 scatter(direction(random.between(0, 2 * kPi)) * kScatter, 0);
        const double fleeing =
            shard.tumbles ? std::lerp(kFleeing.min, kFleeing.max, shard.remoteness) : 1;
        release.velocity = (outward * fleeing + scatter) * speed * lopsidedness(outward);
    }
    double spin = spin_;
    Vec3 axis(0, 0, random.below(2) == 0 ? 1 : -1);
    if (shard.tumbles) {
        const double way = random.between(0, 1) < away_share_ ? -1 : 1;
        release.velocity.z +=
            way * (kLeastDepthSpeed + kDepthSpeedPerBurst * speed * random.between(0, 2));
        release.velocity += kTumblersExtra * Vec3(Vec2(release.velocity), 0);
        release.velocity.y += lift_ * std::sqrt(vigour);
        // The end that is nearer the strike leads, so the piece opens like petals.
        const Vec3 hinge = glm::cross(outward, Vec3(0, 0, -way));
        axis = unit_or_zero_in_space(0.8 * hinge + random_axis(random));
        spin = std::max(spin, kLeastTumbleSpin);
    }
    release.spin = axis * std::min(kMostSpin, spin * std::pow(shard.smallness, kSpinPower) *
                                                  random.between(0.55, 1.45));
    // The push has a generator of its own, so that dragging it changes nothing else.
    Random own = random.fork();
    release.velocity += push_on(shard, vigour, own);
    release.is_driven = shard.tumbles && push_.z > 0 && release.velocity.z > 0;
    return release;
}

bool is_lively(const Settings& settings) {
    return settings[Setting::BurstSpin] > 0 || tumbling_share(settings) > 0;
}

Vec3 push_of(const Settings& settings) {
    return {settings[Setting::PushX], settings[Setting::PushY], settings[Setting::PushZ]};
}

Settings without_push(const Settings& settings) {
    return with_push(Vec2(0), settings);
}

Settings pushed_by(Vec2 velocity, const Settings& settings) {
    constexpr double kSharePassedOn = 0.5;
    const double most = spec_of(Setting::PushX).max;
    return is_lively(settings)
               ? with_push(glm::clamp(kSharePassedOn * velocity, -most, most), settings)
               : settings;
}

}  // namespace shatterbox
