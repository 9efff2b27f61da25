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
constexpr double kTiny = 0.16;
constexpr double kThin = 0.025;
constexpr double kThinPartsPerMetre = 2;
constexpr double kSlender = 0.07;  ///< Width over length.
/// Each run of a row needs parts of its own, so a shard with more is not worth tracing.
constexpr std::ptrdiff_t kMostRunsPerRow = 6;

constexpr double kPartsPerMetre = 26;  ///< Of the diagonal.
/// Two bodies that overlap cost Box2D the square of the product of their parts.
constexpr Vec2 kPartsOfShard{1, 24};
constexpr Vec2 kPartsOfWhole{8, 160};
/// For a shape that needs more than it may have.
constexpr double kCoverPartsPerMetre = 7;
constexpr double kMostCoverParts = 24;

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
    const Vec2 limits = detail.is_whole ? kPartsOfWhole : kPartsOfShard;
    const double most = std::min(limits.y, limits.x + kPartsPerMetre * diagonal);
    const auto cover = [&](double parts_per_metre) {
        const double parts = std::min(kMostCoverParts, limits.x + parts_per_metre * diagonal);
        return convex_cover(solid, static_cast<std::size_t>(parts), detail.traced.tolerance);
    };
    const bool is_thin = diagonal < kTiny || area * metres * metres < kThin * diagonal;
    const bool is_ragged = std::ssize(solid) > kMostRunsPerRow * size.y;
    if (!detail.is_whole && (is_thin || is_ragged)) {
        std::vector<Ring> parts = cover(is_thin ? kThinPartsPerMetre : kCoverPartsPerMetre);
        return {parts, std::move(parts)};
    }
    Collider collider{simplified_outlines(solid, detail.traced), {}};
    if (std::sqrt(area) * metres < (detail.is_whole ? kSmallWhole : kSmallShard)) {
        if (Ring hull = hull_of(solid); area >= kLeastHullFill * signed_area(hull)) {
            collider.parts.push_back(shrunk(std::move(hull), area));
        }
    }
    // Its triangles would run its whole length, and each be near all those of its neighbours.
    const bool is_slender =
        !detail.is_whole && area * metres * metres < kSlender * diagonal * diagonal;
    if (collider.parts.empty() && !is_slender) {
        collider.parts = parts_within(collider.outlines, static_cast<std::size_t>(most));
    }
    if (collider.parts.empty()) {
        collider.parts = cover(kCoverPartsPerMetre);
    }
    if (collider.outlines.empty()) {
        collider.outlines = collider.parts;
    }
    return collider;
}

}  // namespace shatterbox
