#include "fracture/body_collider.hpp"

#include <algorithm>
#include <limits>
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

/// Metres of diagonal, and runs in a row. A cover would fill in the arches of a building, so that
/// follows its outline less closely instead.
constexpr double kLeastBuilding = 5;
constexpr std::ptrdiff_t kMostRunsOfBuilding = 16;

/// Metres by which an outline may stand out of a single part. The piece is seen that deep in
/// whatever it rests on.
constexpr double kMostInset = 0.007;
/// Of its size: the most that is cut off a corner, so that a speck keeps its shape.
constexpr double kMostCutShare = 0.1;

/// How far the point is outside a convex ring that has a positive area.
double distance_outside(const Ring& convex, Vec2 point) {
    bool is_outside = false;
    double nearest = std::numeric_limits<double>::infinity();
    for_each_edge(convex, [&](Vec2 from, Vec2 to) {
        is_outside = is_outside || cross(to - from, point - from) < 0;
        nearest = std::min(nearest, distance_to_segment(point, from, to));
    });
    return is_outside ? nearest : 0;
}

/// Cuts off the least corners, for as long as no point of the hull stands out by over `most`.
Ring with_fewest_corners(const Ring& hull, double most) {
    std::vector<std::size_t> kept(hull.size());
    std::iota(kept.begin(), kept.end(), 0);
    const auto cut_by = [&](std::size_t place) {
        const std::size_t before = kept[(place + kept.size() - 1) % kept.size()];
        const std::size_t after = kept[(place + 1) % kept.size()];
        const Vec2 along = unit_or_zero(hull[after] - hull[before]);
        double deepest = 0;
        for (std::size_t i = (before + 1) % hull.size(); i != after; i = (i + 1) % hull.size()) {
            deepest = std::max(deepest, cross(hull[i] - hull[before], along));
        }
        return deepest;
    };
    std::vector<double> cuts(hull.size());
    std::ranges::transform(kept, cuts.begin(), cut_by);
    for (auto least = std::ranges::min_element(cuts); kept.size() > 3 && *least <= most;
         least = std::ranges::min_element(cuts)) {
        const std::ptrdiff_t place = least - cuts.begin();
        kept.erase(kept.begin() + place);
        cuts.erase(least);
        for (const std::size_t beside : {place + kept.size() - 1, place + kept.size()}) {
            cuts[beside % kept.size()] = cut_by(beside % kept.size());
        }
    }
    Ring corners;
    std::ranges::transform(kept, std::back_inserter(corners),
                           [&](std::size_t i) { return hull[i]; });
    return corners;
}

/// One part for all that the outlines enclose, or none if that is far from convex or needs too many
/// corners. It is shrunk toward that area, so that it overlaps its neighbours less, but nothing
/// stands out of it by over `most`.
std::vector<Ring> single_part(const std::vector<Ring>& outlines, double area, double most) {
    Ring hull;
    for (const Ring& outline : outlines) {
        hull.insert(hull.end(), outline.begin(), outline.end());
    }
    hull = convex_hull(hull);
    if (hull.size() < 3 || area < kLeastHullFill * signed_area(hull)) {
        return {};
    }
    Ring part = with_fewest_corners(hull, std::min(most, kMostCutShare * std::sqrt(area)));
    if (part.size() > kMaxPartVertices) {
        return {};
    }
    const Vec2 middle =
        std::accumulate(part.begin(), part.end(), Vec2(0)) / static_cast<double>(part.size());
    double share = std::min(1.0, std::sqrt(area / signed_area(part)));
    for (const Vec2 point : hull) {
        const double spare = std::max(0.0, most - distance_outside(part, point));
        share = std::max(share, 1 - spare / glm::distance(point, middle));
    }
    for (Vec2& vertex : part) {
        vertex = glm::mix(middle, vertex, share);
    }
    return {std::move(part)};
}

/// None, if even the coarsest outline has more than `most`.
std::vector<Ring> coarser_parts(const RunMask& solid, ColliderDetail detail, std::size_t most) {
    constexpr int kCoarsenings = 2;
    constexpr double kCoarsening = 2.5;
    constexpr double kLeastHole = 8;  // Tolerances across.
    std::vector<Ring> parts;
    for (int i = 0; i < kCoarsenings && parts.empty(); ++i) {
        detail.tolerance *= kCoarsening;
        std::vector<Ring> outlines = simplified_outlines(solid, detail);
        std::erase_if(outlines, [&](const Ring& ring) {
            const double area = signed_area(ring);
            return area < 0 && -area < std::pow(kLeastHole * detail.tolerance, 2);
        });
        parts = parts_within(outlines, most);
    }
    return parts;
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
        collider.parts = single_part(collider.outlines, area, kMostInset / metres);
    }
    // Its triangles would run its whole length, and each be near all those of its neighbours.
    const bool is_slender =
        !detail.is_whole && area * metres * metres < kSlender * diagonal * diagonal;
    if (collider.parts.empty() && !is_slender) {
        collider.parts = parts_within(collider.outlines, static_cast<std::size_t>(most));
    }
    if (collider.parts.empty() && detail.is_whole && diagonal > kLeastBuilding &&
        std::ssize(solid) <= kMostRunsOfBuilding * size.y) {
        collider.parts = coarser_parts(solid, detail.traced, static_cast<std::size_t>(most));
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
