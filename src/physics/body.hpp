#pragma once

#include <array>
#include <vector>

#include "geometry/motion.hpp"
#include "geometry/polygon.hpp"

namespace shatterbox {

struct Surface {
    double friction = 0;
    double bounce = 0;
};

struct BodyDefinition {
    Motion motion;
    double mass = 1;
    double inertia = 1;
    bool pinned = false;
    Surface surface;
    std::vector<Ring> parts;  ///< Convex, in metres from the centre of mass, in either winding.
    bool awake = true;
    /// If not 0, the framed pane that it is part of. A pane's loose shards fall out of its plane,
    /// and so pass the ones that are still pinned.
    int pane = 0;
    /// Metres. If not 0, a step in which it would move further is divided.
    double max_travel = 0;
};

enum class BodyId : int { None = -1 };  // NOLINT(performance-enum-size): any index is an id.

/// Two bodies meeting, as they were just before the solver stopped them.
struct Impact {
    std::array<BodyId, 2> bodies{};
    std::array<Motion, 2> motions{};
    std::array<bool, 2> pinned{};
    Vec2 point{};
    double speed = 0;  ///< Of approach, so resting weight counts for nothing.
};

}  // namespace shatterbox
