#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/stage.hpp"

namespace shatterbox {

/// A scene, and every state that the player's arranging has put it in. Each has a revision number,
/// and 0 is the scene as it came. What a script does to the stage is no part of it.
class Arrangement {
public:
    /// Gives a key to each object, those that the script places included.
    explicit Arrangement(Scene scene);

    [[nodiscard]] const Scene& original() const { return original_; }
    /// Its script lacks only what names an object that the player has deleted.
    [[nodiscard]] Scene at(int revision) const;

    /// With a key, and a name that nothing has or will have.
    SceneObject enrol(SceneObject newcomer, int revision, const Stage& stage);

    /// The revision in which an object has changed as it just did on the stage: from nothing if it
    /// was placed, and to nothing if it was deleted.
    int change(int revision, const std::optional<SceneObject>& before,
               const std::optional<SceneObject>& after);

    /// A key for a new joint.
    int enrol_joint() { return ++last_joint_key_; }
    /// The same for the joints that the stage had and has.
    int change(int revision, const std::vector<SceneJoint>& before,
               const std::vector<SceneJoint>& after);

private:
    using Joints = std::shared_ptr<const std::vector<SceneJoint>>;

    struct Change {
        int earlier = 0;  ///< The revision that it was made to.
        int key = 0;
        std::optional<SceneObject> object;
        Joints joints;  ///< All of them.
    };

    /// Nothing if it has been deleted, or never was the document's.
    [[nodiscard]] std::optional<SceneObject> find(int revision, int key) const;

    [[nodiscard]] const Joints& joints_at(int revision) const {
        return revision > 0 ? changes_[revision - 1].joints : original_joints_;
    }

    Scene original_;
    Joints original_joints_;
    int last_joint_key_ = 0;
    std::vector<SceneObject> keyed_;  ///< The original's objects, by key less 1.
    std::set<std::string> script_names_;
    int last_key_ = 0;
    std::vector<Change> changes_;  ///< By revision less 1.
};

}  // namespace shatterbox
