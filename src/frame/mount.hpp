#pragma once

#include <cstdint>
#include <vector>

#include "frame/frame.hpp"

namespace shatterbox {

/// What holds a pinned thing up. It is drawn so, and with `stress` it bears the thing's loads so.
struct Mount {
    enum class Kind : std::uint8_t { Feet, Pegs, Brackets, Wires };

    Kind kind = Kind::Wires;
    std::vector<Vec2> points;  ///< In the world, from left to right.
};

/// With more pinned things than this, none stands on another: that compares every pair.
constexpr std::size_t kMostStackedMounts = 300;

/// Metres: the measure of a room's decoration.
double unit_of_room(Vec2 arena);

Bounds bounds_of(const Frame::Held& held);

/// Something that stands on another pinned thing needs no mount.
bool stands_on(const Bounds& upper, const Bounds& lower);

/// With no wall behind it, it can only stand or hang.
Mount mount_of(const Frame::Held& held, Vec2 arena, bool has_wall);

}  // namespace shatterbox
