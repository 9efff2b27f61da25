#pragma once

#include "render/gl.hpp"

namespace shatterbox {

/// Seamless noise with detail at every scale, from -1 to 1 at the very most. It repeats at whole
/// numbers, and its largest features are 1 / `cells` across. Each octave is `fade` of the one
/// before.
double fractal_noise(Vec2 point, int cells, int octaves, double fade);

/// A seamless rough surface: its slope in red and green, its height in blue, and in alpha a
/// smoother noise of its own. A half stands for 0.
GlName make_grain_texture();

}  // namespace shatterbox
