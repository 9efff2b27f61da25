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
    int key = 0;                       ///< Ties it to a joint of a document; 0 is none.

    bool operator==(const SceneJoint&) const = default;

    [[nodiscard]] double full_length() const {
        return length.value_or(glm::distance(points[0], points[1]));
    }
    /// To within 2 cm, which is not worth a `length` of its own.
    [[nodiscard]] bool has_length(double metres) const {
        return std::abs(full_length() - metres) <= 0.02;
    }
    [[nodiscard]] bool holds(const std::string& object) const {
        return objects[0] == object || objects[1] == object;
    }
    /// Keeps to the same pixel of an object that has been placed anew.
    void follow(const SceneObject& before, const SceneObject& after);
};

/// Those whose objects are all among `objects`.
std::vector<SceneJoint> joints_among(std::vector<SceneJoint> joints,
                                     const std::vector<SceneObject>& objects);

}  // namespace shatterbox
