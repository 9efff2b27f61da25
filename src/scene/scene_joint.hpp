#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "geometry/joint_kind.hpp"
#include "scene/scene_object.hpp"

namespace shatterbox {

/// A joint as it enters the world, in the file's units. Its points are where they are while its
/// objects stand as their definitions say.
struct SceneJoint {
    JointKind kind = JointKind::Rope;
    std::array<std::string, 2> objects{};  ///< With no second, that end is fixed in the world.
    std::array<Vec2, 2> points{};          ///< They are the same, unless its kind spans.
    std::optional<double> length{};        ///< By default, the distance between the points.
    double frequency = 1.2;                ///< Hertz, of a spring with its whole objects on it.
    double motor = 0;                  ///< Degrees a second, anticlockwise for the first object.
    std::optional<double> strength{};  ///< Newtons.
    /// The motor's greatest, in newton metres. By default it is enough for all that is joined to
    /// it.
    std::optional<double> torque{};
    /// A hinge's limits are in degrees that the first object has turned anticlockwise on the
    /// second.
    std::optional<double> min_angle{};
    std::optional<double> max_angle{};
    /// The degrees by which it has already turned at the start. They keep the limits in place when
    /// objects that have swung are made to start where they lie.
    double turned = 0;
    int key = 0;  ///< Ties it to a joint of a document; 0 is none.

    bool operator==(const SceneJoint&) const = default;

    [[nodiscard]] double full_length() const {
        return length.value_or(glm::distance(points[0], points[1]));
    }
    /// To within 2 cm, which is not worth a `length` of its own.
    [[nodiscard]] bool has_length(double metres) const {
        return std::abs(full_length() - metres) <= 0.02;
    }
    [[nodiscard]] bool has_limits() const { return min_angle || max_angle; }
    [[nodiscard]] bool holds(const std::string& object) const {
        return objects[0] == object || objects[1] == object;
    }
    /// Keeps to the same pixel of an object that has been placed anew. False if it has not moved.
    bool follow(const SceneObject& before, const SceneObject& after);
};

/// Those whose objects are all among `objects`.
std::vector<SceneJoint> joints_among(std::vector<SceneJoint> joints,
                                     const std::vector<SceneObject>& objects);

}  // namespace shatterbox
