#pragma once

#include <array>
#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_double.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>

#include "geometry/space.hpp"

namespace shatterbox {

/// Unturned, a plate faces the viewer.
struct Pose {
    Vec3 position{};  ///< Of the centre of mass, half way between the faces.
    glm::dquat turn{1, 0, 0, 0};

    [[nodiscard]] Vec3 normal() const { return turn * Vec3(0, 0, 1); }

    /// Radians between its face and the screen: a quarter turn when it lies on the floor.
    [[nodiscard]] double tilt() const { return std::acos(std::min(1.0, std::abs(normal().z))); }
};

/// A flat, rigid thing that moves in space, in metres, radians and seconds.
struct Plate : Pose {
    Vec3 velocity{};
    Vec3 spin{};
    std::array<Vec2, 8> corners{};  ///< Of its outline, roughly, before it is turned.
    double thickness = 0;
    double gyration = 0;  ///< The radius of gyration about its normal.
    int steps_on_floor = 0;

    [[nodiscard]] Vec3 velocity_at(Vec3 point) const {
        return velocity + glm::cross(spin, point - position);
    }
};

}  // namespace shatterbox
