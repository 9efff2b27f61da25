#pragma once

#include "sim/stage.hpp"

namespace shatterbox {

// The actions that set a scene up. Each returns false if it found nothing to act on.

bool edit(Stage& stage, const EditAction& action);
bool pin(Stage& stage, const PinAction& action);
bool erase(Stage& stage, const DeleteAction& action);

bool join(Stage& stage, const JoinAction& action);

/// The definition of the whole object as it now lies, at rest.
SceneObject as_it_lies(const Stage& stage, const Piece& whole);

SceneObject ball_of(const ThrowAction& action);

}  // namespace shatterbox
