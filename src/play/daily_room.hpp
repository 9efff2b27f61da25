#pragma once

#include "scene/scene.hpp"

namespace shatterbox {

/// A room of the daily run, as a level: the same for everyone on that day, and asking more with
/// each `number`, from 1.
Scene daily_room(int day, int number);

}  // namespace shatterbox
