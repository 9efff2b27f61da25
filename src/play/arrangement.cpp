#include "play/arrangement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "formats/scene_fields.hpp"
#include "formats/scene_file.hpp"
#include "scene/object_names.hpp"
#include "scene/scene_contents.hpp"

namespace shatterbox {
namespace {

/// Objects or joints as a stage has them, which can be found by their keys.
template <class Keyed>
class ByKey {
public:
    explicit ByKey(std::vector<Keyed> all) : all_(std::move(all)) {
        for (const Keyed& each : all_) {
            index_.resize(std::max<std::size_t>(index_.size(), each.key + 1));
            index_[each.key] = &each;
        }
    }

    [[nodiscard]] const std::vector<Keyed>& all() const { return all_; }
    /// Those with no key are the script's or were thrown, and are never found.
    [[nodiscard]] bool contains(int key) const {
        return key != 0 && key < std::ssize(index_) && index_[key] != nullptr;
    }
    [[nodiscard]] const Keyed& at(int key) const { return *index_[key]; }

private:
    std::vector<Keyed> all_;
    std::vector<const Keyed*> index_;
};

bool has_both_ends(const SceneJoint& joint, const ObjectNames& names) {
    return std::ranges::all_of(
        joint.objects, [&](const std::string& name) { return name.empty() || names.has(name); });
}

/// This stops compiling when SceneObject gains a field, so that none can be missed.
template <class SomeObject>
auto all_fields(SomeObject& object) {
    auto& [name, sprite, centre, height, angle, flip, velocity, spin, pinned, anchored, material,
           cutout, crack_map, role, label, density, thrown, key] = object;
    return std::tie(name, sprite, centre, height, angle, flip, velocity, spin, pinned, anchored,
                    material, cutout, crack_map, role, label, density, thrown, key);
}

/// Copies only the fields in which the two differ, since the script may have changed the rest.
void change_like(SceneObject& object, const SceneObject& before, const SceneObject& after) {
    const auto own = all_fields(object);
    const auto was = all_fields(before);
    const auto now = all_fields(after);
    const auto follow = [](auto& field, const auto& old_value, const auto& new_value) {
        field = old_value != new_value ? new_value : field;
    };
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        (follow(get<Index>(own), get<Index>(was), get<Index>(now)), ...);
    }(std::make_index_sequence<std::tuple_size_v<decltype(own)>>());
    object.centre = within_limits(object.centre);
}

void follow_objects(Scene& scene, const ByKey<SceneObject>& before,
                    const ByKey<SceneObject>& after) {
    const auto is_deleted = [&](const SceneObject& object) {
        return before.contains(object.key) && !after.contains(object.key);
    };
    std::erase_if(scene.objects, is_deleted);
    std::erase_if(scene.actions, [&](const TimedAction& timed) {
        const auto* placed = std::get_if<PlaceAction>(&timed.action);
        return placed != nullptr && is_deleted(placed->object);
    });
    for_each_object(scene, [&](SceneObject& object) {
        if (before.contains(object.key) && after.contains(object.key)) {
            change_like(object, before.at(object.key), after.at(object.key));
        }
    });
    for (const SceneObject& object : after.all()) {
        if (object.key != 0 && !before.contains(object.key)) {
            scene.objects.push_back(object);
            scene.objects.back().centre = within_limits(object.centre);
        }
    }
}

void follow_joints(std::vector<SceneJoint>& joints, const ByKey<SceneJoint>& before,
                   const ByKey<SceneJoint>& after) {
    std::erase_if(joints, [&](const SceneJoint& joint) {
        return before.contains(joint.key) && !after.contains(joint.key);
    });
    for (SceneJoint& joint : joints) {
        if (before.contains(joint.key) && before.at(joint.key) != after.at(joint.key)) {
            joint = after.at(joint.key);
        }
    }
    for (const SceneJoint& joint : after.all()) {
        if (joint.key != 0 && !before.contains(joint.key)) {
            joints.push_back(joint);
        }
    }
}

/// Gives what the user adds a key, and to an object a name that nothing has or will have.
class Newcomers {
public:
    Newcomers(const Scene& scene, const Stage& stage)
        : names_(scene.objects), objects_(scene.objects.size()), joints_(scene.joints.size()) {
        const auto note_key = [this](const auto& each) {
            last_key_ = std::max(last_key_, each.key);
        };
        for_each_object(scene, note_key);
        std::ranges::for_each(scene.joints, note_key);
        std::ranges::for_each(stage.joints(), note_key, &Joint::definition);
        for (const TimedAction& timed : scene.actions) {
            names_.add_newcomers(timed.action);
            names_.add(object_named_by(timed.action).value_or(""));
            objects_ += brings_an_object(timed.action) ? 1 : 0;
            joints_ += adds_a_joint(timed.action) ? 1 : 0;
        }
        for (const Object& object : stage.objects()) {
            note_key(object.definition());
            names_.add(object.deleted ? "" : object.definition().name);
        }
    }

    /// False if a scene has no room for it.
    bool enrol(Action& action) {
        if (auto* placed = std::get_if<PlaceAction>(&action)) {
            placed->object.key = ++last_key_;
            placed->object.name = names_.add_default(*placed->object.sprite);
            return ++objects_ <= kMaxObjects;
        }
        std::get<JoinAction>(action).joint.key = ++last_key_;
        return ++joints_ <= kMaxJoints;
    }

private:
    ObjectNames names_;
    std::size_t objects_;
    std::size_t joints_;
    int last_key_ = 0;
};

}  // namespace

void drop_orphans(Scene& scene) {
    ObjectNames names(scene.objects);
    for (TimedAction& timed : std::exchange(scene.actions, {})) {
        const std::optional<std::string> name = object_named_by(timed.action);
        const auto* join = std::get_if<JoinAction>(&timed.action);
        if ((!name || names.has(*name)) && (join == nullptr || has_both_ends(join->joint, names))) {
            names.add_newcomers(timed.action);
            scene.actions.push_back(std::move(timed));
        }
    }
    std::erase_if(scene.joints, [&](const auto& joint) { return !has_both_ends(joint, names); });
}

Scene with_keys(Scene scene) {
    int last_key = 0;
    const auto give_key = [&](auto& each) { each.key = ++last_key; };
    for_each_object(scene, give_key);
    std::ranges::for_each(scene.joints, give_key);

    // A name that the stage makes up depends on what else is there, so it is fixed here. Once the
    // script has taken something away, only the stage can tell it.
    ObjectNames names(scene.objects);
    for (TimedAction& timed : scene.actions) {
        if (rewinds(timed.action) || is_one_of<DeleteAction>(timed.action)) {
            break;
        }
        if (const std::optional<std::string> name = names.add_newcomers(timed.action)) {
            std::get<PlaceAction>(timed.action).object.name = *name;
        }
    }
    return scene;
}

std::optional<Scene> arrange_on_stage(Session& session, const Scene& scene, const Edits& edits,
                                      bool continues) {
    const Stage& stage = session.stage();
    const ByKey objects(session.simulation().arrangement());
    const ByKey joints(stage.joint_definitions());
    std::optional<Newcomers> newcomers;
    bool acted = false;
    bool is_full = false;
    edits([&](Action action) {
        set_continues(action, continues || acted);
        if (is_one_of<PlaceAction>(action) || adds_a_joint(action)) {
            if (!(newcomers ? *newcomers : newcomers.emplace(scene, stage)).enrol(action)) {
                is_full = true;
                return false;
            }
        } else if (auto* join = std::get_if<JoinAction>(&action);
                   join != nullptr && join->index < std::ssize(stage.joints())) {
            join->joint.key = stage.joints()[join->index.value_or(0)].definition.key;
        }
        const bool performed = session.act(std::move(action));
        acted = acted || performed;
        return performed;
    });
    if (is_full) {
        session.warn(fmt::format("A scene can have no more than {} objects and {} joints.",
                                 kMaxObjects, kMaxJoints));
    }
    if (!acted) {
        return std::nullopt;
    }
    Scene changed = scene;
    follow_objects(changed, objects, ByKey(session.simulation().arrangement()));
    follow_joints(changed.joints, joints, ByKey(stage.joint_definitions()));
    if (!changed.joints.empty() || !scene.actions.empty()) {
        drop_orphans(changed);
    }
    return changed;
}

Scene with_late_joints_scripted(Scene scene) {
    ObjectNames names(scene.objects);
    const auto can_be_made = [&](const SceneJoint& joint) { return has_both_ends(joint, names); };
    const auto [first_late, end] = std::ranges::stable_partition(scene.joints, can_be_made);
    std::vector<SceneJoint> late(first_late, end);
    scene.joints.erase(first_late, end);
    for (TimedAction& timed : std::exchange(scene.actions, {})) {
        const int tick = timed.tick;
        names.add_newcomers(scene.actions.emplace_back(std::move(timed)).action);
        for (const SceneJoint& joint : late) {
            if (can_be_made(joint)) {
                scene.actions.push_back({tick, JoinAction{joint}});
            }
        }
        std::erase_if(late, can_be_made);
    }
    return scene;
}

}  // namespace shatterbox
