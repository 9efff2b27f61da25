#pragma once

#include "geometry/polygon.hpp"

namespace shatterbox {

/// Douglas-Peucker: keeps both ends, and leaves no point further than `tolerance` from the result.
Polyline simplify_polyline(const Polyline& line, double tolerance);

/// Douglas-Peucker for a closed ring. Long flat stretches along the ring's bounding box are kept
/// exactly, so that a thing with a level base stands level. A ring that is narrower than
/// `tolerance` collapses to two vertices.
Ring simplify_ring(const Ring& ring, double tolerance);

}  // namespace shatterbox
