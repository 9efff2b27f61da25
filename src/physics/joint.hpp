#pragma once

#include <array>
#include <limits>

#include "geometry/joint_kind.hpp"
#include "physics/body.hpp"

namespace shatterbox {

struct JointDefinition {
    JointKind kind = JointKind::Rope;
    std::array<BodyId, 2> bodies{};  ///< The second may be none, for the world itself.
    std::array<Vec2, 2> anchors{};   ///< Metres from each one's centre of mass, before it turns.
    double length = 0;               ///< Of a rope, or of a spring at rest.
    double stiffness = 0;            ///< Of a spring, in newtons a metre.
    double damping = 0;              ///< Of a spring, in newton seconds a metre.
    /// The second body's angle less the first's: as a weld holds them, whole turns aside, or where
    /// a hinge's limits count from.
    double angle = 0;
    double motor = 0;   ///< Radians a second that a hinge turns the first body.
    double torque = 0;  ///< The most that the motor gives, in newton metres.
    /// Radians that a hinge lets the first body turn anticlockwise.
    double min_angle = -std::numeric_limits<double>::infinity();
    double max_angle = std::numeric_limits<double>::infinity();

    bool operator==(const JointDefinition&) const = default;
};

/// What a joint does to its first body. It does the opposite to the second.
struct Pull {
    Vec2 force{};       ///< Newtons, at the anchor.
    double torque = 0;  ///< Newton metres, anticlockwise.
};

}  // namespace shatterbox
