#include "play/restage.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "scene/scene_contents.hpp"

namespace shatterbox {
namespace {

/// The objects that must be placed anew. Joints know them by name, and all else by key.
struct Difference {
    std::set<int> keys;
    std::set<std::string> names;

    [[nodiscard]] bool touches(const SceneObject& object) const {
        return keys.contains(object.key) || names.contains(object.name);
    }
};

std::map<int, const SceneObject*> index_objects(const Scene& scene) {
    std::map<int, const SceneObject*> index;
    for_each_object(scene, [&](const SceneObject& object) { index[object.key] = &object; });
    return index;
}

/// Adds what `scene` has, and `other` lacks or has otherwise.
void add_differences(Difference& difference, const Scene& scene, const Scene& other) {
    const std::map<int, const SceneObject*> objects = index_objects(other);
    for_each_object(scene, [&](const SceneObject& object) {
        if (!objects.contains(object.key) || *objects.at(object.key) != object) {
            difference.keys.insert(object.key);
            difference.names.insert(object.name);
        }
    });
    std::map<int, const SceneJoint*> joints;
    for (const SceneJoint& joint : other.joints) {
        joints[joint.key] = &joint;
    }
    for (const SceneJoint& joint : scene.joints) {
        if (!joints.contains(joint.key) || *joints.at(joint.key) != joint) {
            difference.names.insert(joint.objects.begin(), joint.objects.end());
        }
    }
    difference.names.erase("");
}

/// A joint's points are right only while both of its objects stand where the scene has them.
void add_joined(std::set<std::string>& names, const std::vector<SceneJoint>& joints) {
    std::map<std::string, std::vector<std::string>> neighbours;
    for (const SceneJoint& joint : joints) {
        if (const auto& [a, b] = joint.objects; !b.empty()) {
            neighbours[a].push_back(b);
            neighbours[b].push_back(a);
        }
    }
    for (std::vector<std::string> open(names.begin(), names.end()); !open.empty();) {
        const std::string name = std::move(open.back());
        open.pop_back();
        for (const std::string& neighbour : neighbours[name]) {
            if (names.insert(neighbour).second) {
                open.push_back(neighbour);
            }
        }
    }
}

/// Makes what the script has yet to place like the scene's, and returns the keys of those objects.
std::set<int> revise_script(Session& session, const Difference& difference, const Scene& to) {
    const std::map<int, const SceneObject*> objects = index_objects(to);
    std::set<int> to_come;
    std::set<std::string> dropped;
    std::vector<TimedAction> rest;
    for (TimedAction& timed : session.unplayed()) {
        if (auto* placed = std::get_if<PlaceAction>(&timed.action);
            placed != nullptr && difference.keys.contains(placed->object.key)) {
            if (!objects.contains(placed->object.key)) {
                dropped.insert(placed->object.name);
                continue;
            }
            placed->object = *objects.at(placed->object.key);
        }
        for_each_object_of(timed.action,
                           [&](const SceneObject& each) { to_come.insert(each.key); });
        if (const auto name = object_named_by(timed.action); !name || !dropped.contains(*name)) {
            rest.push_back(std::move(timed));
        }
    }
    session.replace_unplayed(std::move(rest));
    return to_come;
}

}  // namespace

void restage(Session& session, const Scene& from, const Scene& to) {
    Difference difference;
    add_differences(difference, from, to);
    add_differences(difference, to, from);
    add_joined(difference.names, to.joints);

    const std::set<int> to_come = revise_script(session, difference, to);
    std::vector<std::string> leaving;
    std::set<int> returning = difference.keys;
    for (const Object& object : session.stage().objects()) {
        if (!object.deleted && difference.touches(object.definition())) {
            leaving.push_back(object.definition().name);
            returning.insert(object.definition().key);
        }
    }
    for (const std::string& name : leaving) {
        session.act(DeleteAction{.object = name, .continues = true});
    }
    for_each_object(to, [&](const SceneObject& object) {
        if (returning.contains(object.key) && !to_come.contains(object.key)) {
            session.act(PlaceAction{object, true});
        }
    });
    for (const SceneJoint& joint : to.joints) {
        if (difference.names.contains(joint.objects[0])) {
            session.act(JoinAction{.joint = joint, .continues = true});
        }
    }
}

}  // namespace shatterbox
