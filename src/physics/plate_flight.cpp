#include "physics/plate_flight.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace shatterbox {
namespace {

constexpr Vec3 kUp{0, 1, 0};

/// Per second, in depth alone, so that shards come down within sight.
constexpr double kDepthDrag = 0.7;
constexpr double kFrontShare = 0.55;    ///< Of the depth behind the plane: the floor before it.
constexpr double kNearestShare = 0.7;   ///< Of the way to the eye.
constexpr double kPassingShare = 0.92;  ///< The same, for a driven plate.
constexpr double kWallBounce = 0.3;

/// Whatever the settings, a plate comes to rest.
constexpr double kLeastFriction = 0.3;
constexpr double kMostBounce = 0.5;
constexpr double kExtraBounce = 0.12;  ///< It lands on a corner, which is livelier than a side.
constexpr double kSlowestBounce = 1;   ///< Metres a second.
constexpr double kTouching = 0.004;    ///< Metres.
/// Of the inertia about its normal. One figure stands for all three axes.
constexpr double kInertiaShare = 0.6;

/// For each step on the ground so far, the share of the way to flat that a step takes it. Left to
/// gravity, a thick plate could stand on its edge.
constexpr double kToppling = 0.0025;
constexpr double kFlatEnough = 0.05;  ///< Radians.
constexpr double kSlowEnough = 0.6;   ///< Metres a second.

constexpr double kRubbleFriction = 0.65;  ///< It is also the slope of a mound.
constexpr double kRubbleBounce = 0.08;
constexpr double kRubbleCushion = 0.25;    ///< The share of a landing's blow that rubble takes up.
constexpr double kRubbleSwallowing = 0.7;  ///< And the share of the movement that is left after it.
/// Metres. From this depth on, or from a small plate's own radius, those four hold in full.
constexpr double kDeepRubble = 0.15;
constexpr double kSurfacing = 2.5;  ///< Metres a second, of a plate that finds itself in a heap.
constexpr double kClinging = 0.06;  ///< Metres of a drop that a sliding plate follows.
constexpr double kTipping = 2.5;    ///< Radians a second, of a plate that has lost its ground.
/// A plate that has slid for this many steps, other than down a ledge, grips more with each. So it
/// must stop.
constexpr int kLongSlide = 120;
constexpr double kGripPerStep = 0.02;

constexpr double kGuidingTime = 0.55;  ///< Seconds before it lands on a ledge.
constexpr double kInLane = 0.004;      ///< Metres.

/// No part of it is farther from its centre.
double extent_of(const Plate& plate) {
    return plate.radius + plate.thickness / 2;
}

/// How far it reaches from its centre along `way`.
double reach_along(const Plate& plate, Vec3 way) {
    const Vec3 own = glm::conjugate(plate.turn) * way;
    double reach = 0;
    for (const Vec2 corner : plate.corners) {
        reach = std::max(reach, glm::dot(corner, Vec2(own)));
    }
    return reach + std::abs(own.z) * plate.thickness / 2;
}

void keep_centre_within(Plate& plate, Vec3 outward, double limit) {
    if (const double beyond = glm::dot(plate.position, outward) - limit; beyond > 0) {
        plate.position -= outward * beyond;
        plate.velocity -=
            outward * ((1 + kWallBounce) * std::max(0.0, glm::dot(plate.velocity, outward)));
    }
}

/// The z of its centre at which a driven plate is gone, however it is turned.
double passing_depth_of(const Plate& plate, Vec2 arena) {
    return kPassingShare * Space::of_arena(arena).eye.z - extent_of(plate);
}

void keep_in_room(Plate& plate, const PlateWorld& world) {
    const auto keep_within = [&](Vec3 outward, double limit) {
        if (glm::dot(plate.position, outward) + extent_of(plate) > limit) {
            keep_centre_within(plate, outward, limit - reach_along(plate, outward));
        }
    };
    const Space space = Space::of_arena(world.arena);
    if (world.has_walls) {
        if (!plate.is_driven) {
            keep_centre_within(plate, {0, 0, 1}, kFrontShare * space.depth);
        }
        keep_within({-1, 0, 0}, 0);
        keep_within({1, 0, 0}, world.arena.x);
        keep_within({0, 0, -1}, space.depth);
    }
    if (plate.is_driven) {
        plate.position.z = std::min(plate.position.z, passing_depth_of(plate, world.arena));
    } else {
        keep_within({0, 0, 1}, kNearestShare * space.eye.z);
    }
}

/// Stops a corner from going into the ground, and grips it.
void strike_ground(Plate& plate, Vec3 lever, Vec3 up, Surface surface) {
    const double inertia = kInertiaShare * plate.gyration * plate.gyration;  // Per kilogram.
    const auto response = [&](Vec3 way) {
        const Vec3 arm = glm::cross(lever, way);
        return 1 + glm::dot(arm, arm) / inertia;
    };
    const auto push = [&](Vec3 impulse) {
        plate.velocity += impulse;
        plate.spin += glm::cross(lever, impulse) / inertia;
    };
    const double sinking = -glm::dot(plate.velocity_at(plate.position + lever), up);
    if (sinking <= 0) {
        return;
    }
    const double lift =
        sinking * (1 + (sinking > kSlowestBounce ? surface.bounce : 0)) / response(up);
    push(up * lift);
    const Vec3 moving = plate.velocity_at(plate.position + lever);
    const Vec3 sliding = moving - up * glm::dot(moving, up);
    const Vec3 way = unit_or_zero_in_space(sliding);
    push(-way * std::min(surface.friction * lift, glm::length(sliding) / response(way)));
}

/// The height of its centre above a ground that faces `up`, as it touches that.
double clearance_of(const Plate& plate, Vec3 up) {
    return reach_along(plate, -up) / up.y;
}

/// Turns it that share of the way to lying on its nearer face.
void flatten(Plate& plate, Vec3 up, double share) {
    constexpr double kAligned = 1e-9;  // Radians.
    const Vec3 normal = plate.normal() * std::copysign(1.0, glm::dot(plate.normal(), up));
    const Vec3 axis = glm::cross(normal, up);
    plate.spin *= Vec3(1 - share, 1, 1 - share);
    if (glm::dot(axis, axis) < kAligned * kAligned) {
        return;
    }
    const double before = clearance_of(plate, up);
    const double angle = std::atan2(glm::length(axis), glm::dot(normal, up));
    plate.turn = glm::angleAxis(angle * share, unit_or_zero_in_space(axis)) * plate.turn;
    plate.position.y += clearance_of(plate, up) - before;
}

bool is_flat(const Plate& plate, Vec3 up) {
    return std::abs(glm::dot(plate.normal(), up)) > std::cos(kFlatEnough);
}

/// It lies on its face, runs downhill and is slowed. True once it has stopped.
bool slide(Plate& plate, Vec2 slope, double friction, double speed_gained) {
    const double grip = kGripPerStep * std::max(0, plate.footing.steps - kLongSlide);
    const double pressing = speed_gained / (1 + length_squared(slope));
    const double slowing = friction * pressing + grip * speed_gained;
    const Vec3 along = plate.velocity * Vec3(1, 0, 1) - Vec3(slope.x, 0, slope.y) * pressing;
    plate.velocity = unit_or_zero_in_space(along) * std::max(0.0, glm::length(along) - slowing);
    const double turning = std::max(0.0, std::abs(plate.spin.y) - slowing / plate.gyration);
    plate.spin = kUp * std::copysign(turning, plate.spin.y);
    return plate.velocity == Vec3(0) && turning == 0 && glm::length(slope) * pressing <= slowing;
}

/// It is `gap` metres clear of the ground.
void leave_ground(Plate& plate, double gap) {
    Footing& footing = plate.footing;
    if (gap > extent_of(plate) + kClinging) {
        if (footing.slides) {
            plate.spin += plate.turn * Vec3(kTipping, 0, 0);
        }
        footing.is_down = false;
        footing.steps = 0;
    }
    footing.slides = false;
}

void bounce_and_topple(Plate& plate, Vec3 up, Surface surface, double speed_gained) {
    const double lowest = reach_along(plate, -up);
    const double underside = std::copysign(plate.thickness / 2, -glm::dot(plate.normal(), up));
    for (const Vec2 corner : plate.corners) {
        if (const Vec3 lever = plate.turn * Vec3(corner, underside);
            glm::dot(lever, up) < kTouching - lowest) {
            strike_ground(plate, lever, up, surface);
        }
    }
    if (speed_gained > 0 && plate.velocity.y < kSlowEnough) {
        flatten(plate, up, std::min(1.0, kToppling * ++plate.footing.steps));
    }
}

/// `highest` is as far up as a heap may push its centre in this step.
PlateStep meet_ground(Plate& plate, const Ground& ground, Surface own, double speed_gained,
                      double highest) {
    const double level = ground.base + ground.heap + ground.prop;
    if (const double gap = plate.position.y - level - 2 * extent_of(plate);
        gap > extent_of(plate) + kClinging) {
        leave_ground(plate, gap);
        return {};
    }
    const Vec3 up = glm::normalize(Vec3(-ground.lie.x, 1, -ground.lie.y));
    Footing& footing = plate.footing;
    const double touching = level + clearance_of(plate, up);
    if (plate.position.y > touching + (footing.slides ? kClinging : kTouching)) {
        leave_ground(plate, plate.position.y - touching);
        return {};
    }
    const double sunk = touching - plate.position.y;
    const double unburied = ground.base + (ground.ledge ? 0 : reach_along(plate, -kUp));
    plate.position.y = std::min(touching, std::max(highest, unburied));
    const bool has_surfaced = plate.position.y == touching;
    const double rubble = std::min(1.0, ground.heap / std::min(kDeepRubble, plate.radius));
    const double friction = std::max(kLeastFriction, own.friction);
    const Surface surface{
        std::lerp(friction, kRubbleFriction, rubble),
        std::lerp(std::min(kMostBounce, own.bounce + kExtraBounce), kRubbleBounce, rubble)};
    const double falling = -glm::dot(plate.velocity, up) - speed_gained;
    const bool is_level = is_flat(plate, up);
    const bool descends = ground.base < footing.base;
    footing.is_down = true;
    footing.base = ground.base;
    footing.heap = ground.heap;
    // Under strong gravity a plate may chatter on its corners, and never seem slow.
    const bool has_settled =
        std::abs(falling) < kSlowEnough + speed_gained || footing.steps > kLongSlide;
    footing.slides = speed_gained > 0 && (footing.slides || (is_level && has_settled));
    if (!footing.slides) {
        bounce_and_topple(plate, up, surface, speed_gained);
        if (falling <= kSlowestBounce) {
            return {};
        }
        plate.velocity *= 1 - kRubbleSwallowing * rubble;
        plate.spin *= 1 - kRubbleSwallowing * rubble;
        return {falling * (1 - kRubbleCushion * rubble), false, sunk / falling};
    }
    constexpr double kFollowing = 0.3;  // Of the way to the ground's slope, in a step.
    flatten(plate, up, is_level ? 1 : kFollowing);
    footing.steps += descends ? 0 : 1;
    const bool has_stopped = slide(plate, ground.slope, surface.friction, speed_gained);
    return {0, has_stopped && is_level && has_surfaced};
}

/// Draws it toward the plane, harder as it nears its ledge. True once it is there.
bool guide_to_lane(Plate& plate, const Ground& ground, double gravity, double seconds) {
    constexpr double kBraking = 20;  // Per second.
    constexpr double kHaste = 2.5;
    constexpr double kLeastTime = 0.15;  // Seconds.
    const double drop = std::max(0.0, plate.position.y - ground.base - ground.heap);
    const double rising = plate.velocity.y;
    const double time_left =
        plate.footing.is_down
            ? 0
            : (rising + std::sqrt(rising * rising + 2 * gravity * drop)) / gravity;
    const double hold = std::max(0.0, 1 - time_left / kGuidingTime);
    const double gap = ground.lane - plate.position.z;
    plate.velocity.z *= 1 - hold * kBraking * seconds;
    plate.position.z += gap * hold * kHaste * seconds / (time_left + kLeastTime);
    return std::abs(gap) < kInLane;
}

}  // namespace

PlateStep step_plate(Plate& plate, Surface surface, const PlateWorld& world, const Ground& ground,
                     double seconds) {
    const double highest = plate.position.y + kSurfacing * seconds;
    plate.velocity.y -= world.gravity * seconds;
    plate.velocity.z *= plate.is_driven ? 1 : 1 - kDepthDrag * seconds;
    const bool is_in_lane =
        !ground.ledge || world.gravity <= 0 || guide_to_lane(plate, ground, world.gravity, seconds);
    plate.position += plate.velocity * seconds;
    plate.turn = glm::normalize(
        glm::angleAxis(glm::length(plate.spin) * seconds, unit_or_zero_in_space(plate.spin)) *
        plate.turn);
    keep_in_room(plate, world);
    if (!ground.exists) {
        leave_ground(plate, std::numeric_limits<double>::infinity());
        return {};
    }
    PlateStep step = meet_ground(plate, ground, surface, world.gravity * seconds,
                                 std::max(highest, plate.position.y));
    // A wall may keep a very large plate from its lane.
    step.at_rest = step.at_rest && (is_in_lane || plate.footing.steps > kLongSlide);
    return step;
}

Bounds floor_of_plates(Vec2 arena) {
    const double depth = Space::of_arena(arena).depth;
    return {{0, -depth}, {arena.x, kFrontShare * depth}};
}

Vec3 nearest_place_in_room(Plate plate, Vec3 centre, const PlateWorld& world) {
    plate.position = centre;
    keep_in_room(plate, world);
    return plate.position;
}

bool has_reached_eye(const Plate& plate, Vec2 arena) {
    return plate.is_driven && plate.position.z >= passing_depth_of(plate, arena);
}

double largest_plate_reach(Vec2 arena) {
    return kNearestShare * Space::of_arena(arena).eye.z;
}

}  // namespace shatterbox
