#pragma once

#include <box2d/b2_polygon_shape.h>

#include <vector>

#include "geometry/motion.hpp"
#include "physics/weld_graph.hpp"

namespace shatterbox {

/// One of the callers' bodies, as a part of a weldment.
struct Member {
    int slot = -1;                         ///< Below 0 once it has been destroyed.
    std::vector<b2PolygonShape> shapes{};  ///< About its own centre, before it turns.
    /// Its place in the weldment's frame, and the velocity that it has been given beyond the
    /// weldment's own, which it has yet to share.
    Motion within{};
    Wrench impulse{};  ///< From outside the weldment, so far in this tick.
};

/// Bodies that are welded together, which Box2D knows as one body. Its frame has its centre of mass
/// for an origin. It is static if it is welded to the world or to something pinned.
struct Weldment {
    std::vector<Member> members;
    WeldGraph welds;        ///< Its nodes are the members, and after them all that is fixed.
    bool is_stale = false;  ///< It has lost a member, and will be made anew before the next step.
};

inline Vec2 turned_by(Vec2 vector, double radians) {
    const Vec2 along = direction(radians);
    return along * vector.x + perpendicular(along) * vector.y;
}

}  // namespace shatterbox
