#pragma once

#include "fracture/random.hpp"
#include "fracture/run_mask.hpp"
#include "geometry/polygon.hpp"

namespace shatterbox {

/// A part of a piece that is to be knocked out of it, in pixels.
struct Zone {
    Ring outline;
    Vec2 centre{};  ///< Its cracks start from the solid pixel nearest this.
    double radius = 0;
    bool is_crater = true;  ///< The ends of its cracks run on into what is left.
};

/// It is ragged, and about as large as the circle.
Zone crater_at(Vec2 centre, double radius, Random& random);

/// It widens from `apex` to `mouth`, where it is `half_width` to each side.
Zone wedge_between(Vec2 apex, Vec2 mouth, double half_width, Random& random);

/// The pixels of `box` whose centres are inside the ring.
RunMask pixels_inside(const Ring& ring, const PixelBox& box);

}  // namespace shatterbox
