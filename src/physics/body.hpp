#pragma once

#include <array>
#include <cstdint>
#include <limits>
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
    /// It is born beside its fellows, so needs no room found; and it may freeze in a large pile.
    bool is_shard = false;
    /// If not 0, the framed pane that it is part of. A pane's loose shards fall out of its plane,
    /// and so pass the ones that are still pinned.
    int pane = 0;
    double drag = 0;  ///< The share of its speed that it loses in a second, at first.
    /// Metres. A step in which it would move further is divided.
    double max_travel = std::numeric_limits<double>::infinity();
    double weight = 1;        ///< The share of gravity that it feels. Below 0, it rises.
    bool is_ceiling = false;  ///< It stops only what rises.
};

/// Names one body of a world, and never another: a slot is used again, but a generation is not.
struct BodyId {
    int slot = 0;
    std::uint64_t generation = 0;  ///< 0 is no body.

    explicit operator bool() const { return generation != 0; }
    bool operator==(const BodyId&) const = default;
};

/// Two bodies meeting, as they were just before the solver stopped them.
struct Impact {
    std::array<BodyId, 2> bodies{};
    std::array<Motion, 2> motions{};
    std::array<bool, 2> pinned{};  ///< Or welded to the world or to something pinned.
    Vec2 point{};
    double speed = 0;  ///< Of approach, so resting weight counts for nothing.
    Vec2 normal{};     ///< From the first to the second.
    /// The two touched already, and one has toppled onto the other.
    bool is_slap = false;
    double depth = 0;  ///< Metres that they had sunk into each other when it was found.
};

/// Where a part of one body touches a part of another, and how hard that one presses on it.
struct Pressure {
    BodyId other{};
    bool is_fixed = false;           ///< The other is pinned, welded fast or frozen.
    Vec2 normal{};                   ///< The way in which it pushes.
    std::array<Vec2, 2> points{};    ///< The ends of the touch, which are the same at a corner.
    std::array<double, 2> pushes{};  ///< Newtons at each.
    double friction = 0;             ///< Newtons, a quarter turn anticlockwise from the normal.
};

}  // namespace shatterbox
