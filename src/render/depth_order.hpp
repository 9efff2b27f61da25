#pragma once

#include <span>
#include <vector>

#include "geometry/space.hpp"

namespace shatterbox {

/// A flat thing in space, as far as its order needs it.
struct Facet {
    Vec3 middle{};
    Vec3 normal{};     ///< A unit vector, on the side of the eye.
    double slack = 0;  ///< Metres by which another may be within it, and still be on one side.
    std::span<const Vec3> corners{};
    Bounds seen{};        ///< On the screen.
    double distance = 0;  ///< From the eye to its middle.
    /// Other things are drawn between one tier and the next. A facet moves up to the tier of any
    /// that it covers, unless it keeps its own.
    int tier = 0;
    bool keeps_tier = false;
};

/// Indices, from the one that is drawn first. Where one lies wholly to one side of another's plane,
/// that decides between them. Two that pass through each other go by the distance of their middles,
/// which hides that they do.
std::vector<std::size_t> back_to_front(std::span<Facet> facets);

}  // namespace shatterbox
