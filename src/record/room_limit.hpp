#pragma once

#include "geometry/view.hpp"

namespace shatterbox {

// A room lets the camera go where its eye is between the walls, above the floor and before the
// plane, and where every corner of the frame looks at the plane.

/// The view's orbit, or as near to it as a key may be. That is a little short of the limit.
Orbit key_within_room(const View& view, Vec2 arena);

/// The view's orbit if a key may be there. Beyond that it slows to a stop at the limit.
Orbit eased_within_room(const View& view, Vec2 arena);

/// Whether they differ too little for the limit to be worth a word.
bool look_alike(const Orbit& a, const Orbit& b);

}  // namespace shatterbox
