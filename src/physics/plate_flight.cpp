#include "physics/plate_flight.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

constexpr Vec3 kUp{0, 1, 0};

/// Per second, in depth alone, so that shards come down within sight.
constexpr double kDepthDrag = 0.7;
constexpr double kFrontShare = 0.55;   ///< Of the depth behind the plane: the floor before it.
constexpr double kNearestShare = 0.7;  ///< Of the way to the eye.
constexpr double kWallBounce = 0.3;

/// Whatever the settings, a plate comes to rest.
constexpr double kLeastFriction = 0.3;
constexpr double kMostBounce = 0.5;
constexpr double kExtraBounce = 0.12;  ///< It lands on a corner, which is livelier than a side.
constexpr double kSlowestBounce = 1;   ///< Metres a second.
constexpr double kTouching = 0.004;    ///< Metres.
/// Of the inertia about its normal. One figure stands for all three axes.
constexpr double kInertiaShare = 0.6;

/// For each step on the floor so far, the share of the way to flat that a step takes it. Left to
/// gravity, a thick plate could stand on its edge.
constexpr double kToppling = 0.0025;
constexpr double kFlatEnough = 0.05;  ///< Radians.
constexpr double kSlowEnough = 0.6;   ///< Metres a second.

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

void keep_in_room(Plate& plate, const PlateWorld& world) {
    const auto keep_within = [&](Vec3 outward, double limit) {
        keep_centre_within(plate, outward, limit - reach_along(plate, outward));
    };
    const Space space = Space::of_arena(world.arena);
    if (world.has_walls) {
        keep_centre_within(plate, {0, 0, 1}, kFrontShare * space.depth);
        keep_within({-1, 0, 0}, 0);
        keep_within({1, 0, 0}, world.arena.x);
        keep_within({0, 0, -1}, space.depth);
    }
    keep_within({0, 0, 1}, kNearestShare * space.eye.z);
}

/// Stops a corner from going into the floor, and grips it.
void strike_floor(Plate& plate, Vec3 lever, Surface surface) {
    const double inertia = kInertiaShare * plate.gyration * plate.gyration;  // Per kilogram.
    const auto response = [&](Vec3 way) {
        const Vec3 arm = glm::cross(lever, way);
        return 1 + glm::dot(arm, arm) / inertia;
    };
    const auto push = [&](Vec3 impulse) {
        plate.velocity += impulse;
        plate.spin += glm::cross(lever, impulse) / inertia;
    };
    const double sinking = -plate.velocity_at(plate.position + lever).y;
    if (sinking <= 0) {
        return;
    }
    const double lift =
        sinking * (1 + (sinking > kSlowestBounce ? surface.bounce : 0)) / response(kUp);
    push(kUp * lift);
    const Vec3 sliding = plate.velocity_at(plate.position + lever) * Vec3(1, 0, 1);
    const Vec3 way = unit_or_zero_in_space(sliding);
    push(-way * std::min(surface.friction * lift, glm::length(sliding) / response(way)));
}

/// Turns it that share of the way to lying on its nearer face.
void flatten(Plate& plate, double share) {
    const Vec3 normal = plate.normal() * std::copysign(1.0, plate.normal().y);
    const Vec3 axis = glm::cross(normal, kUp);
    const double angle = std::atan2(glm::length(axis), normal.y);
    plate.turn = glm::angleAxis(angle * share, unit_or_zero_in_space(axis)) * plate.turn;
    plate.spin *= Vec3(1 - share, 1, 1 - share);
    plate.position.y = reach_along(plate, -kUp);
}

/// Lying flat, it loses `slowing` metres a second. True once it has stopped.
bool slide(Plate& plate, double slowing) {
    flatten(plate, 1);
    const Vec3 along = plate.velocity * Vec3(1, 0, 1);
    plate.velocity = unit_or_zero_in_space(along) * std::max(0.0, glm::length(along) - slowing);
    const double turning = std::max(0.0, std::abs(plate.spin.y) - slowing / plate.gyration);
    plate.spin = kUp * std::copysign(turning, plate.spin.y);
    return plate.velocity == Vec3(0) && turning == 0;
}

PlateStep meet_floor(Plate& plate, Surface surface, double speed_gained) {
    const double lowest = reach_along(plate, -kUp);
    if (plate.position.y > lowest + kTouching) {
        return {};
    }
    plate.position.y = std::max(plate.position.y, lowest);
    const double falling = -plate.velocity.y - speed_gained;
    if (speed_gained > 0 && std::abs(plate.normal().y) > std::cos(kFlatEnough) &&
        std::abs(falling) < kSlowEnough) {
        return {0, slide(plate, surface.friction * speed_gained)};
    }
    const double underside = std::copysign(plate.thickness / 2, -plate.normal().y);
    for (const Vec2 corner : plate.corners) {
        if (const Vec3 lever = plate.turn * Vec3(corner, underside); lever.y < kTouching - lowest) {
            strike_floor(plate, lever, surface);
        }
    }
    if (speed_gained > 0 && plate.velocity.y < kSlowEnough) {
        flatten(plate, std::min(1.0, kToppling * ++plate.steps_on_floor));
    }
    return {falling > kSlowestBounce ? falling : 0};
}

}  // namespace

PlateStep step_plate(Plate& plate, Surface surface, const PlateWorld& world, double seconds) {
    plate.velocity.y -= world.gravity * seconds;
    plate.velocity.z *= 1 - kDepthDrag * seconds;
    plate.position += plate.velocity * seconds;
    plate.turn = glm::normalize(
        glm::angleAxis(glm::length(plate.spin) * seconds, unit_or_zero_in_space(plate.spin)) *
        plate.turn);
    keep_in_room(plate, world);
    if (!world.has_walls) {
        return {};
    }
    return meet_floor(plate,
                      {std::max(kLeastFriction, surface.friction),
                       std::min(kMostBounce, surface.bounce + kExtraBounce)},
                      world.gravity * seconds);
}

Vec3 nearest_place_in_room(Plate plate, Vec3 centre, const PlateWorld& world) {
    plate.position = centre;
    keep_in_room(plate, world);
    return plate.position;
}

double largest_plate_reach(Vec2 arena) {
    return kNearestShare * Space::of_arena(arena).eye.z;
}

}  // namespace shatterbox
