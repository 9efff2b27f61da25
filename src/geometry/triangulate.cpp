#include "geometry/triangulate.hpp"

#include <optional>

#include "geometry/delaunay.hpp"
#include "geometry/disjoint_sets.hpp"

namespace shatterbox {
namespace {

Delaunay build(std::span<const Segment> boundary, std::span<const Polyline> cuts) {
    Bounds bounds;
    for (const Segment& segment : boundary) {
        bounds.include(segment.from);
    }
    for (const Polyline& cut : cuts) {
        for (const Vec2 point : cut) {
            bounds.include(point);
        }
    }
    struct Link {
        int from;
        int to;
        int winding;
    };
    Delaunay delaunay(bounds);
    std::vector<Link> links;
    links.reserve(boundary.size());
    for (const Segment& segment : boundary) {
        links.push_back({delaunay.insert(segment.from), delaunay.insert(segment.to), 1});
    }
    for (const Polyline& cut : cuts) {
        int previous = -1;
        for (const Vec2 point : cut) {
            const int vertex = delaunay.insert(point);
            if (previous >= 0) {
                links.push_back({previous, vertex, 0});
            }
            previous = vertex;
        }
    }
    for (const Link& link : links) {
        delaunay.constrain(link.from, link.to, link.winding);
    }
    return delaunay;
}

/// For each triangle, its index among those of positive winding number, or -1.
std::vector<int> number_inside_triangles(const Delaunay& delaunay) {
    const auto edges = delaunay.edges();
    std::vector<std::optional<int>> windings(edges.size() / 3);
    struct Visit {
        int triangle;
        int winding;
    };
    std::vector<Visit> todo{{delaunay.edge_from(0) / 3, 0}};
    while (!todo.empty()) {
        const Visit visit = todo.back();
        todo.pop_back();
        windings[visit.triangle] = visit.winding;
        for (const auto& edge : edges.subspan(std::size_t{3} * visit.triangle, 3)) {
            if (edge.twin >= 0 && !windings[edge.twin / 3]) {
                todo.push_back({edge.twin / 3, visit.winding - edge.winding});
            }
        }
    }
    std::vector<int> numbers;
    numbers.reserve(windings.size());
    int count = 0;
    for (const std::optional<int> winding : windings) {
        numbers.push_back(winding > 0 ? count++ : -1);
    }
    return numbers;
}

}  // namespace

std::vector<Segment> edges_of(std::span<const Ring> rings) {
    std::vector<Segment> segments;
    for (const Ring& ring : rings) {
        for_each_edge(ring, [&](Vec2 from, Vec2 to) { segments.push_back({from, to}); });
    }
    return segments;
}

Triangulation triangulate(std::span<const Segment> boundary, std::span<const Polyline> cuts) {
    Triangulation result;
    if (boundary.empty()) {
        return result;
    }
    const Delaunay delaunay = build(boundary, cuts);
    for (int vertex = 0; vertex < delaunay.vertex_count(); ++vertex) {
        result.vertices.push_back(delaunay.position(vertex));
    }
    const std::vector<int> numbers = number_inside_triangles(delaunay);
    DisjointSets faces(numbers.size());
    for (std::size_t i = 0; i < delaunay.edges().size(); ++i) {
        if (numbers[i / 3] < 0) {
            continue;
        }
        const Delaunay::HalfEdge& edge = delaunay.edges()[i];
        const int neighbour = edge.twin < 0 ? -1 : numbers[edge.twin / 3];
        result.corners.push_back(edge.origin);
        result.twins.push_back(neighbour < 0 ? -1 : 3 * neighbour + edge.twin % 3);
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
