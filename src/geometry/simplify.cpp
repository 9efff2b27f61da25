#include "geometry/simplify.hpp"

#include <algorithm>
#include <span>

namespace shatterbox {
namespace {

/// In tolerances: a shorter flat stretch is just the crest of a curve.
constexpr double kMinBaseLength = 12;

/// Room for so many is made at once, since growing a short list costs more than filling it.
constexpr std::size_t kUsualVertices = 32;

constexpr std::size_t kThinningStride = 12;
constexpr double kThinningTolerance = 1;

struct Farthest {
    std::size_t index = 0;
    double distance_squared = 0;
};

/// The point between `first` and `last` that is farthest from the segment joining them.
Farthest farthest_from_chord(std::span<const Vec2> points, std::size_t first, std::size_t last) {
    const Vec2 start = points[first];
    const double length = glm::distance(start, points[last]);
    const Vec2 axis = length > 0 ? (points[last] - start) / length : Vec2(1, 0);
    Farthest farthest;
    for (std::size_t i = first + 1; i < last; ++i) {
        const Vec2 offset = points[i] - start;
        const double along = glm::dot(offset, axis);
        const double beyond = along - std::min(std::max(along, 0.0), length);
        const double distance_squared = length_squared({beyond, cross(axis, offset)});
        if (distance_squared > farthest.distance_squared) {
            farthest = {i, distance_squared};
        }
    }
    return farthest;
}

/// Douglas-Peucker reads each point many times, and most of a pixel outline is straight stairs.
Polyline without_straight_stretches(std::span<const Vec2> points) {
    Polyline kept;
    kept.reserve(points.size());
    for (std::size_t first = 0; first + 1 < points.size(); first += kThinningStride) {
        const std::size_t last = std::min(first + kThinningStride, points.size() - 1);
        const bool straight = farthest_from_chord(points, first, last).distance_squared <=
                              kThinningTolerance * kThinningTolerance;
        const auto stretch = points.subspan(first, straight ? 1 : last - first);
        kept.insert(kept.end(), stretch.begin(), stretch.end());
    }
    kept.push_back(points.back());
    return kept;
}

/// Appends the simplified points, all but the last.
void append_simplified(std::span<const Vec2> points, double tolerance, Polyline& result) {
    Polyline thinned;
    if (tolerance >= 3 * kThinningTolerance && points.size() > 8 * kThinningStride) {
        thinned = without_straight_stretches(points);
        points = thinned;
        tolerance -= kThinningTolerance;
    }
    constexpr double kRoundingNoise = 1e-12;  // So that tolerance 0 drops points in line.
    std::vector<std::size_t> ends;
    ends.reserve(kUsualVertices);
    ends.push_back(points.size() - 1);
    for (std::size_t first = 0; !ends.empty();) {
        const Farthest farthest = farthest_from_chord(points, first, ends.back());
        if (farthest.distance_squared > tolerance * tolerance + kRoundingNoise) {
            ends.push_back(farthest.index);
        } else {
            result.push_back(points[first]);
            first = ends.back();
            ends.pop_back();
        }
    }
}

std::size_t farthest_from(const Ring& ring, Vec2 point) {
    Farthest farthest;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (const double distance = length_squared(ring[i] - point);
            distance > farthest.distance_squared) {
            farthest = {i, distance};
        }
    }
    return farthest.index;
}

/// Sorted indices of the vertices that must stay; at least one.
std::vector<std::size_t> anchors_of(const Ring& ring, double tolerance) {
    const Bounds bounds = bounds_of(ring);
    std::vector<std::size_t> anchors;
    for (std::size_t from = ring.size() - 1, to = 0; to < ring.size(); from = to++) {
        const Vec2 a = ring[from];
        const Vec2 b = ring[to];
        const bool on_side = (a.x == bounds.min.x || a.x == bounds.max.x) && a.x == b.x;
        const bool on_base = (a.y == bounds.min.y || a.y == bounds.max.y) && a.y == b.y;
        if ((on_side || on_base) && glm::distance(a, b) > kMinBaseLength * tolerance) {
            anchors.insert(anchors.end(), {from, to});
        }
    }
    if (anchors.empty()) {
        anchors.push_back(farthest_from(ring, bounds.centre()));
    }
    std::ranges::sort(anchors);
    anchors.erase(std::ranges::unique(anchors).begin(), anchors.end());
    return anchors;
}

}  // namespace

Polyline simplify_polyline(const Polyline& line, double tolerance) {
    if (line.size() < 3) {
        return line;
    }
    Polyline result;
    result.reserve(std::min(line.size(), kUsualVertices));
    append_simplified(line, tolerance, result);
    result.push_back(line.back());
    return result;
}

Ring simplify_ring(const Ring& ring, double tolerance) {
    if (ring.size() < 4) {
        return ring;
    }
    const std::vector<std::size_t> anchors = anchors_of(ring, tolerance);
    Ring result;
    for (std::size_t i = 0; i + 1 < anchors.size(); ++i) {
        append_simplified(std::span(ring).subspan(anchors[i], anchors[i + 1] - anchors[i] + 1),
                          tolerance, result);
    }
    Polyline wrapped;
    wrapped.reserve(ring.size() + 1);
    wrapped.assign(ring.begin() + static_cast<std::ptrdiff_t>(anchors.back()), ring.end());
    wrapped.insert(wrapped.end(), ring.begin(),
                   ring.begin() + static_cast<std::ptrdiff_t>(anchors.front()) + 1);
    append_simplified(wrapped, tolerance, result);
    return result;
}

}  // namespace shatterbox
