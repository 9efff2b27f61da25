#pragma once

#include "sim/stage.hpp"

namespace shatterbox {

/// Knocks out of the plane the fluff that is so crowded that it would stall the physics.
void relieve_crowding(Stage& stage);

}  // namespace shatterbox
