#pragma once

#include <optional>
#include <span>

#include "fracture/run_mask.hpp"
#include "geometry/polygon.hpp"

namespace shatterbox {

double length_of(const Polyline& path);

/// The stretch between two distances along the path. It is empty if that has no length.
Polyline stretch_of(const Polyline& path, double from, double to);

/// The way in which a path of two or more points ends.
Vec2 heading_at_end(const Polyline& path);

struct Meeting {
    double distance = 0;  ///< Along the path.
    std::size_t other = 0;
};

/// Where the path first crosses one of the others. A crossing at its very start is not counted.
std::optional<Meeting> first_meeting(const Polyline& path, std::span<const Polyline> others);

/// The path up to just past its first meeting, so that the two are sure to touch in a mask.
Polyline stopped_at(Polyline path, std::span<const Polyline> others);

/// The stretches of the path that have the mask on both sides. One that comes to the mask's edge
/// goes just past it.
std::vector<Polyline> stretches_within(const Polyline& path, const RunMask& mask,
                                       const PixelBox& box);

/// Whether the last point is in the mask and on none of the others, so that it could run on.
bool ends_freely(const Polyline& path, const RunMask& mask, std::span<const Polyline> others);

}  // namespace shatterbox
