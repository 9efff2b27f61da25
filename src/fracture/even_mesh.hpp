#pragma once

#include "fracture/shape.hpp"

namespace shatterbox {

/// Fills the shape's extent with triangles. Those of winding number above 1 are the solid part:
/// they follow its outline and holes, and have sides of about `size` pixels.
Triangulation even_mesh(const Shape& shape, double size);

/// Labels each pixel whose centre a triangle covers with that triangle's entry in `labels`.
LabelMap rasterise(const Triangulation& mesh, const std::vector<int>& labels);

}  // namespace shatterbox
