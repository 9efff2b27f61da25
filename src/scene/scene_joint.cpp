#include "scene/scene_joint.hpp"

#include <set>

namespace shatterbox {

bool SceneJoint::follow(const SceneObject& before, const SceneObject& after) {
    const auto pose = [](const SceneObject& object) {
        return std::tie(object.centre, object.height, object.angle, object.flip);
    };
    const bool has_moved = pose(before) != pose(after);
    for (const int end : {0, 1}) {
        if (objects[end] == before.name && has_moved) {
            points[end] = within_limits(after.placement()(before.placement().unapply(points[end])));
        }
    }
    if (!spans(kind)) {
        points[1] = points[0];
    }
    return has_moved;
}

std::vector<SceneJoint> joints_among(std::vector<SceneJoint> joints,
                                     const std::vector<SceneObject>& objects) {
    if (joints.empty()) {
        return joints;
    }
    std::set<std::string_view> names{""};
    for (const SceneObject& object : objects) {
        names.insert(object.name);
    }
    std::erase_if(joints, [&](const SceneJoint& joint) {
        return !names.contains(joint.objects[0]) || !names.contains(joint.objects[1]);
    });
    return joints;
}

}  // namespace shatterbox
