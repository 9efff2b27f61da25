#pragma once

#include <functional>
#include <optional>

#include "play/session.hpp"

// The user arranges things on a stage, where play and the script change them too. These functions
// carry the user's own changes from the stage into the scene. An object's or a joint's key ties the
// two together.

namespace shatterbox {

/// Performs one action of arranging, and returns false if it found nothing to act on.
using Perform = std::function<bool(Action)>;
/// Performs any number of actions, which are then undone as one.
using Edits = std::function<void(const Perform&)>;

/// Removes the actions and joints that name an object which the scene lacks, as a file may not.
void drop_orphans(Scene& scene);

/// Gives a key to each object and joint of the scene, and to each object that its script places.
Scene with_keys(Scene scene);

/// Performs the edits in the session, and returns `scene` with the same changes, or nothing if none
/// of them found anything to act on. If they `continue`, they add no undo point to the session.
/// An edit that would make the scene too large to save is left out, and the session warns of it.
std::optional<Scene> arrange_on_stage(Session& session, const Scene& scene, const Edits& edits,
                                      bool continues);

/// A file's joints cannot name an object that its script places. This moves each such joint into
/// the script, just after its objects.
Scene with_late_joints_scripted(Scene scene);

}  // namespace shatterbox
