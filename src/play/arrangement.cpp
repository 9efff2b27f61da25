#include "play/arrangement.hpp"

#include <map>
#include <utility>

#include "formats/scene_fields.hpp"
#include "scene/object_names.hpp"

namespace shatterbox {
namespace {

ObjectNames names_of(const std::vector<SceneObject>& objects) {
    ObjectNames names;
    for (const SceneObject& object : objects) {
        names.add(object.name);
    }
    return names;
}

bool can_join(const Action& action, const ObjectNames& names) {
    const auto* join = std::get_if<JoinAction>(&action);
    return join == nullptr ||
           std::ranges::all_of(join->joint.objects, [&](const std::string& name) {
               return name.empty() || names.has(name);
           });
}

/// A scene file may not name an object that it lacks.
void drop_orphans(Scene& scene) {
    ObjectNames names = names_of(scene.objects);
    std::vector<TimedAction> kept;
    for (TimedAction& timed : scene.actions) {
        if (const std::optional<std::string> name = object_named_by(timed.action);
            (!name || names.has(*name)) && can_join(timed.action, names)) {
            names.add_newcomers(timed.action);
            kept.push_back(std::move(timed));
        }
    }
    scene.actions = std::move(kept);
}

/// Only what differs between the two, since the script may have changed the rest.
SceneObject changed_like(SceneObject object, const SceneObject& before, const SceneObject& after) {
    const auto follow = [&](auto... members) {
        ((object.*members = before.*members != after.*members ? after.*members : object.*members),
         ...);
    };
    using Own = SceneObject;
    follow(&Own::centre, &Own::height, &Own::angle, &Own::flip, &Own::velocity, &Own::spin,
           &Own::pinned, &Own::anchored, &Own::material, &Own::cutout);
    return object;
}

}  // namespace

Arrangement::Arrangement(Scene scene) : original_(std::move(scene)) {
    const auto give_key = [this](SceneObject& object) {
        object.key = ++last_key_;
        keyed_.push_back(object);
    };
    std::ranges::for_each(original_.objects, give_key);
    for (SceneJoint& joint : original_.joints) {
        joint.key = enrol_joint();
    }
    original_joints_ = std::make_shared<const std::vector<SceneJoint>>(original_.joints);
    // A name that the stage makes up depends on what else is there, so it is fixed here. Once the
    // script has taken something away, only the stage can tell it.
    ObjectNames names = names_of(original_.objects);
    bool foreseeable = true;
    for (TimedAction& timed : original_.actions) {
        foreseeable =
            foreseeable && !rewinds(timed.action) && !is_one_of<DeleteAction>(timed.action);
        if (const std::optional<std::string> name = names.add_newcomers(timed.action)) {
            SceneObject& placed = std::get<PlaceAction>(timed.action).object;
            placed.name = foreseeable ? *name : placed.name;
            give_key(placed);
            script_names_.insert(*name);
        } else if (const std::optional<std::string> target = object_named_by(timed.action)) {
            script_names_.insert(*target);
        }
    }
}

Scene Arrangement::at(int revision) const {
    const Joints joints = joints_at(revision);
    std::map<int, std::optional<SceneObject>> changed;
    for (; revision > 0; revision = changes_[revision - 1].earlier) {
        changed.try_emplace(changes_[revision - 1].key, changes_[revision - 1].object);
    }
    const auto latest = [&](const SceneObject& first) {
        const auto found = changed.find(first.key);
        return found != changed.end() ? found->second : first;
    };
    Scene scene = original_;
    scene.objects.clear();
    for (const SceneObject& first : original_.objects) {
        if (std::optional<SceneObject> object = latest(first)) {
            scene.objects.push_back(*std::move(object));
        }
    }
    for (const auto& [key, object] : changed) {
        if (key > std::ssize(keyed_) && object) {
            scene.objects.push_back(*object);
        }
    }
    for (TimedAction& timed : std::exchange(scene.actions, {})) {
        if (auto* placed = std::get_if<PlaceAction>(&timed.action)) {
            const std::optional<SceneObject> object = latest(placed->object);
            if (!object) {
                continue;
            }
            placed->object = *object;
        }
        scene.actions.push_back(std::move(timed));
    }
    scene.joints = joints_among(*joints, scene.objects);
    drop_orphans(scene);
    return scene;
}

SceneObject Arrangement::enrol(SceneObject newcomer, int revision, const Stage& stage) {
    const ObjectNames arranged = names_of(at(revision).objects);
    newcomer.key = ++last_key_;
    newcomer.name = default_name(*newcomer.sprite, [&](const std::string& name) {
        return arranged.has(name) || script_names_.contains(name) ||
               stage.find_object(name).has_value();
    });
    return newcomer;
}

std::optional<SceneObject> Arrangement::find(int revision, int key) const {
    for (; revision > 0; revision = changes_[revision - 1].earlier) {
        if (changes_[revision - 1].key == key) {
            return changes_[revision - 1].object;
        }
    }
    return key > 0 && key <= std::ssize(keyed_) ? std::optional(keyed_[key - 1]) : std::nullopt;
}

int Arrangement::change(int revision, const std::optional<SceneObject>& before,
                        const std::optional<SceneObject>& after) {
    Change change{revision, before.value_or(after.value_or(SceneObject())).key, after,
                  joints_at(revision)};
    if (before && after) {
        const std::optional<SceneObject> old = find(revision, change.key);
        change.object = old ? std::optional(changed_like(*old, *before, *after)) : std::nullopt;
    }
    if (change.object) {
        change.object->centre = within_limits(change.object->centre);
    }
    // A drag is many changes to one object, and only its last is needed.
    if (revision > 0 && changes_[revision - 1].key == change.key) {
        change.earlier = changes_[revision - 1].earlier;
    }
    changes_.push_back(std::move(change));
    return static_cast<int>(changes_.size());
}

int Arrangement::change(int revision, const std::vector<SceneJoint>& before,
                        const std::vector<SceneJoint>& after) {
    const auto keyed = [](auto& joints, int key) {
        return std::ranges::find(joints, key, &SceneJoint::key);
    };
    std::vector<SceneJoint> joints = *joints_at(revision);
    std::erase_if(joints, [&](const SceneJoint& joint) {
        return keyed(before, joint.key) != before.end() && keyed(after, joint.key) == after.end();
    });
    for (const SceneJoint& joint : after) {
        // One with no key is the script's.
        if (joint.key != 0 && std::ranges::count(before, joint) == 0) {
            const auto old = keyed(joints, joint.key);
            (old != joints.end() ? *old : joints.emplace_back()) = joint;
        }
    }
    changes_.push_back({revision, 0, std::nullopt,
                        std::make_shared<const std::vector<SceneJoint>>(std::move(joints))});
    return static_cast<int>(changes_.size());
}

}  // namespace shatterbox
