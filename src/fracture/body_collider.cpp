#include "fracture/body_collider.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "fracture/cover.hpp"
#include "geometry/convex_parts.hpp"

namespace shatterbox {
namespace {

// Metres across. Less is one part, if it is nearly convex.
constexpr double kSmallShard = 0.4;
constexpr double kSmallWhole = 0.1;
constexpr double kLeastHullFill = 0.62;

// Metres of width and of length. A lesser shard's outline is finer than the solver or the eye
// needs.
constexpr double kTiny = 0.13;
constexpr double kThin = 0.025;
constexpr double kThinPartsPerMetre = 2;

// For each metre of the diagonal.
constexpr double kLeastPartsOfWhole = 8;
constexpr double kPartsPerMetre = 26;
constexpr double kMostParts = 250;
constexpr double kCoverShare = 0.25;  ///< Of those, for a shape that needs more.

/// Toward its middle, until it has no more than that area.
Ring shrunk(Ring hull, double area) {
    const Vec2 middle =
        std::accumulate(hull.begin(), hull.end(), Vec2(0)) / static_cast<double>(hull.size());
    const double share = std::min(1.0, std::sqrt(area / signed_area(hull)));
    for (Vec2& vertex : hull) {
        vertex = glm::mix(middle, vertex, share);
    }
    return hull;
}

}  // namespace

Collider body_collider(const RunMask& solid, const BodyDetail& detail) {
    const Pixel size = box_of(solid).size();
    const auto area = static_cast<double>(area_of(solid));
    const double metres = detail.metres_per_pixel;
    const double diagonal = glm::length(Vec2(size)) * metres;
    const double most = std::min(
        kMostParts, (detail.is_whole ? kLeastPartsOfWhole : 1) + kPartsPerMetre * diagonal);
    const auto cover = [&](double parts) {
        return convex_cover(solid, static_cast<std::size_t>(parts), detail.traced.tolerance);
    };
    if (!detail.is_whole && (diagonal < kTiny || area * metres * metres < kThin * diagonal)) {
        std::vector<Ring> parts = cover(std::min(most, 1 + kThinPartsPerMetre * diagonal));
        return {parts, std::move(parts)};
    }
    // Each run of a row needs a part of its own, so there is no point in tracing this.
    if (static_cast<double>(solid.size()) > size.y * most / 4 && !detail.is_whole) {
        std::vector<Ring> parts = cover(kCoverShare * most);
        return {parts, std::move(parts)};
    }
    Collider collider{simplified_outlines(solid, detail.traced), {}};
    if (std::sqrt(area) * metres < (detail.is_whole ? kSmallWhole : kSmallShard)) {
        if (Ring hull = hull_of(solid); area >= kLeastHullFill * signed_area(hull)) {
            collider.parts.push_back(shrunk(std::move(hull), area));
        }
    }
    if (collider.parts.empty()) {
        collider.parts = parts_within(collider.outlines, static_cast<std::size_t>(most));
    }
    if (collider.parts.empty()) {
        collider.parts = cover(kCoverShare * most);
    }
    if (collider.outlines.empty()) {
        collider.outlines = collider.parts;
    }
    return collider;
}

}  // namespace shatterbox
