#pragma once

#include "scene/scene.hpp"

namespace shatterbox {

/// The level with only what its player can see: no pixel that does not show, no colours of a crack
/// map, and no name that may be a file's. It plays the same. `scene` must have a level.
Scene without_private_data(Scene scene);

}  // namespace shatterbox
