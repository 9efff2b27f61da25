#pragma once

#include "scene/scene.hpp"

namespace shatterbox {

/// Makes the sliders the scene's settings. Those that its script sets too are also forced from the
/// start, so that they go on outranking it.
void write_in(const Settings& sliders, Scene& scene);

/// Takes from each strike those of its own settings that `sliders` has, so that it follows them.
void yield_strikes_to(const Settings& sliders, Scene& scene);

}  // namespace shatterbox
