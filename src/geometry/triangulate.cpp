#include "geometry/triangulate.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "geometry/delaunay.hpp"
#include "geometry/disjoint_sets.hpp"

namespace shatterbox {
namespace {

/// What an insertion key leaves of 64 bits, to number its point.
constexpr unsigned kIndexBits = 27;

/// Coarse rounds first, each along a Z-order curve: then every point lands near the last one and
/// flips few edges, whatever order the points came in. Equal points get equal keys.
std::uint64_t insertion_key(Vec2 point, const Bounds& bounds) {
    const Vec2 cell =
        (point - bounds.min) / (std::max(bounds.size().x, bounds.size().y) + 1) * 65535.0;
    const auto spread = [](double coordinate) {
        auto bits = static_cast<std::uint32_t>(coordinate);
        bits = (bits | bits << 8U) & 0x00ff00ffU;
        bits = (bits | bits << 4U) & 0x0f0f0f0fU;
        bits = (bits | bits << 2U) & 0x33333333U;
        return (bits | bits << 1U) & 0x55555555U;
    };
    const std::uint32_t z_order = spread(cell.x) | spread(cell.y) << 1U;
    const auto round = static_cast<std::uint64_t>(16 - std::countl_zero(z_order * 0x9e3779b1U) / 2);
    return round << 32U | z_order;
}

Delaunay build(std::span<const Segment> boundary, std::span<const Segment> cuts,
               std::span<const Vec2> extra_points) {
    // A segment mostly starts where the one before it ends, and then they share that point.
    const std::size_t segment_count = boundary.size() + cuts.size();
    std::vector<Vec2> points;
    points.reserve(2 * segment_count + extra_points.size());
    std::vector<std::size_t> starts;
    starts.reserve(segment_count);
    for (const auto segments : {boundary, cuts}) {
        for (const Segment& segment : segments) {
            if (points.empty() || points.back() != segment.from) {
                points.push_back(segment.from);
            }
            starts.push_back(points.size() - 1);
            points.push_back(segment.to);
        }
    }
    points.insert(points.end(), extra_points.begin(), extra_points.end());
    const Bounds bounds = bounds_of(points);
    std::vector<std::uint64_t> order(points.size());
    for (std::size_t index = 0; index < points.size(); ++index) {
        order[index] = insertion_key(points[index], bounds) << kIndexBits | index;
    }
    std::ranges::sort(order);

    Delaunay delaunay(bounds, points.size());
    std::vector<int> vertices(points.size());
    std::size_t previous = points.size();
    for (const std::uint64_t entry : order) {
        const std::size_t index = entry % (std::uint64_t{1} << kIndexBits);
        const bool repeated = previous < points.size() && points[previous] == points[index];
        vertices[index] = repeated ? vertices[previous] : delaunay.insert(points[index]);
        previous = index;
    }
    for (std::size_t i = 0; i < segment_count; ++i) {
        delaunay.constrain(vertices[starts[i]], vertices[starts[i] + 1],
                           i < boundary.size() ? 1 : 0);
    }
    return delaunay;
}

std::vector<int> winding_numbers(const Delaunay& delaunay) {
    constexpr int kUnknown = std::numeric_limits<int>::min();
    const auto edges = delaunay.edges();
    std::vector<int> windings(edges.size() / 3, kUnknown);
    std::vector<int> reached;
    reached.reserve(windings.size());
    reached.push_back(delaunay.edge_from(0) / 3);
    windings[reached[0]] = 0;
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const int triangle = reached[next];
        for (const auto& edge : edges.subspan(std::size_t{3} * triangle, 3)) {
            if (edge.twin >= 0 && windings[edge.twin / 3] == kUnknown) {
                windings[edge.twin / 3] = windings[triangle] - edge.winding;
                reached.push_back(edge.twin / 3);
            }
        }
    }
    return windings;
}

/// For each triangle, its index among those of positive winding number, or -1.
std::vector<int> number_inside_triangles(const std::vector<int>& windings) {
    std::vector<int> numbers;
    numbers.reserve(windings.size());
    int count = 0;
    for (const int winding : windings) {
        numbers.push_back(winding > 0 ? count++ : -1);
    }
    return numbers;
}

}  // namespace

std::vector<Segment> edges_of(std::span<const Ring> rings) {
    std::vector<Segment> segments;
    segments.reserve(rings.empty() ? 0 : rings.front().size());
    for (const Ring& ring : rings) {
        for_each_edge(ring, [&](Vec2 from, Vec2 to) { segments.push_back({from, to}); });
    }
    return segments;
}

std::vector<Segment> segments_of(std::span<const Polyline> lines) {
    std::vector<Segment> segments;
    for (const Polyline& line : lines) {
        for (std::size_t i = 1; i < line.size(); ++i) {
            segments.push_back({line[i - 1], line[i]});
        }
    }
    return segments;
}

Triangulation triangulate(std::span<const Segment> boundary, std::span<const Segment> cuts,
                          std::span<const Vec2> extra_points) {
    Triangulation result;
    if (boundary.empty()) {
        return result;
    }
    const Delaunay delaunay = build(boundary, cuts, extra_points);
    result.vertices.reserve(delaunay.vertex_count());
    result.corners.reserve(delaunay.edges().size());
    result.twins.reserve(delaunay.edges().size());
    result.windings.reserve(delaunay.edges().size() / 3);
    result.faces.reserve(delaunay.edges().size() / 3);
    for (int vertex = 0; vertex < delaunay.vertex_count(); ++vertex) {
        result.vertices.push_back(delaunay.position(vertex));
    }
    const std::vector<int> windings = winding_numbers(delaunay);
    const std::vector<int> numbers = number_inside_triangles(windings);
    DisjointSets faces(numbers.size());
    for (std::size_t i = 0; i < delaunay.edges().size(); ++i) {
        if (numbers[i / 3] < 0) {
            continue;
        }
        const Delaunay::HalfEdge& edge = delaunay.edges()[i];
        const int neighbour = edge.twin < 0 ? -1 : numbers[edge.twin / 3];
        result.corners.push_back(edge.origin);
        result.twins.push_back(neighbour < 0 ? -1 : 3 * neighbour + edge.twin % 3);
        if (i % 3 == 0) {
            result.windings.push_back(windings[i / 3]);
        }
        if (neighbour >= 0 && !edge.fixed) {
            faces.join(numbers[i / 3], neighbour);
        }
    }
    for (int triangle = 0; triangle < result.triangle_count(); ++triangle) {
        const int root = faces.root(triangle);
        result.faces.push_back(root == triangle ? result.face_count++ : result.faces[root]);
    }
    return result;
}

}  // namespace shatterbox
