#pragma once

#include <array>
#include <cstdint>
#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_double.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <optional>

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

/// How a plate stands with the floor, the ledge or the heap under it.
struct Footing {
    bool is_down = false;  ///< It has touched the ground, and has not gone far from it since.
    bool slides = false;   ///< It lies on its face.
    bool is_on_ledge = false;
    int steps = 0;                        ///< For which it has toppled or slid.
    double base = 0;                      ///< The ground's, when the plate last moved.
    double heap = 0;                      ///< The same.
    std::optional<std::int64_t> order{};  ///< While it is down. Later plates lie on earlier ones.
};

/// A flat, rigid thing that moves in space, in metres, radians and seconds.
struct Plate : Pose {
    Vec3 velocity{};
    Vec3 spin{};
    std::array<Vec2, 8> corners{};  ///< Of its outline, roughly, before it is turned.
    double thickness = 0;
    double gyration = 0;  ///< The radius of gyration about its normal.
    double radius = 0;    ///< From its centre to the farthest of its corners.
    double area = 0;
    Footing footing{};
    /// A blow has sent it at the eye. The air does not slow it, and nothing stops it on the way.
    bool is_driven = false;
    bool is_held = false;  ///< For one step. It then meets only the floor and the walls.

    [[nodiscard]] Vec3 velocity_at(Vec3 point) const {
        return velocity + glm::cross(spin, point - position);
    }
};

}  // namespace shatterbox
