#pragma once

#include "physics/body.hpp"
#include "sim/fragment.hpp"
#include "sim/object.hpp"
#include "sim/piece.hpp"

namespace shatterbox {

// What each thing on a stage is to the physics. A body is made or changed by putting its definition
// into the world.

BodyDefinition body_of(const Piece& piece, const Object& object, const Settings& settings);
BodyDefinition body_of(const Fragment& fragment, const Object& object, const Settings& settings);

}  // namespace shatterbox
