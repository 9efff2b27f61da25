#include "geometry/delaunay.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace shatterbox {
namespace {

constexpr int kOuterVertices = 3;
constexpr std::size_t kUsualSuspects = 64;

/// Rounding a crossing to the grid can make a new crossing. That settles within a few rounds; the
/// limit is what guarantees an end.
constexpr int kMaxReroutes = 64;

bool opposite_signs(std::int64_t a, std::int64_t b) {
    return (a < 0 && b > 0) || (a > 0 && b < 0);
}

}  // namespace

Delaunay::Delaunay(const Bounds& bounds, std::size_t expected_points) {
    const Vec2 centre = bounds.centre() * kGrid;
    const double reach = (std::max(bounds.size().x, bounds.size().y) + 1) * 4 * kGrid;
    points_.reserve(kOuterVertices + expected_points);
    vertex_edges_.reserve(points_.capacity());
    edges_.reserve(6 * points_.capacity());
    suspects_.reserve(kUsualSuspects);
    points_ = {GridPoint(centre + Vec2(-reach, -reach)), GridPoint(centre + Vec2(reach, -reach)),
               GridPoint(centre + Vec2(0, reach))};
    vertex_edges_ = {0, 1, 2};
    edges_ = {{.origin = 0}, {.origin = 1}, {.origin = 2}};
}

std::int64_t Delaunay::turn(int a, int b, GridPoint c) const {
    const GridPoint along = points_[b] - points_[a];
    const GridPoint offset = c - points_[a];
    return along.x * offset.y - along.y * offset.x;
}

int Delaunay::find_edge(VertexPair ends) const {
    // The triangles around an outer vertex do not close into a loop.
    const bool reversed = ends.from < kOuterVertices;
    if (reversed) {
        std::swap(ends.from, ends.to);
    }
    int edge = vertex_edges_[ends.from];
    while (target(edge) != ends.to) {
        edge = edges_[previous_edge(edge)].twin;
    }
    return reversed ? edges_[edge].twin : edge;
}

bool Delaunay::can_flip(int edge) const {
    const int near = apex(edge);
    const int far = apex(edges_[edge].twin);
    return opposite_signs(turn(near, far, origin(edge)), turn(near, far, target(edge)));
}

bool Delaunay::breaks_delaunay(int edge) const {
    if (edges_[edge].fixed || edges_[edge].twin < 0) {
        return false;
    }
    const GridPoint far = points_[apex(edges_[edge].twin)];
    const Vec2 a(points_[origin(edge)] - far);
    const Vec2 b(points_[target(edge)] - far);
    const Vec2 c(points_[apex(edge)] - far);
    const Vec2 from_a_b(length_squared(a) * cross(b, c), length_squared(b) * cross(c, a));
    const double from_c = length_squared(c) * cross(a, b);
    // Flipping only when the in-circle test is beyond rounding error keeps flips from cycling.
    const double error = 1e-12 * (std::abs(from_a_b.x) + std::abs(from_a_b.y) + std::abs(from_c));
    return from_a_b.x + from_a_b.y + from_c > error && can_flip(edge);
}

/// Walks to the triangle that holds `point` and returns its first half-edge.
int Delaunay::locate(GridPoint point) {
    int first = last_located_;
    std::uint32_t shuffle = 1;  // A walk that always tries edges in one order can circle forever.
    for (int tried = 0; tried < 3;) {
        const int edge = first + static_cast<int>(((shuffle >> 16U) + tried) % 3);
        if (turn(origin(edge), target(edge), point) < 0) {
            first = edges_[edge].twin / 3 * 3;
            shuffle = shuffle * 1664525U + 1013904223U;
            tried = 0;
        } else {
            ++tried;
        }
    }
    return last_located_ = first;
}

int Delaunay::add_triangle() {
    static constexpr HalfEdge kBlank;
    for (int side = 0; side < 3; ++side) {
        edges_.push_back(kBlank);
    }
    return static_cast<int>(edges_.size()) - 3;
}

void Delaunay::place(int slot, const HalfEdge& edge) {
    edges_[slot] = edge;
    vertex_edges_[edge.origin] = slot;
    if (edge.twin >= 0) {
        edges_[edge.twin].twin = slot;
    }
}

/// Joins `vertex` to each edge of `rim`. `triangles` are the first half-edges to build in.
void Delaunay::fan(int vertex, std::span<const HalfEdge> rim, std::span<const int> triangles) {
    for (std::size_t i = 0; i < rim.size(); ++i) {
        const std::size_t following = i + 1 < rim.size() ? i + 1 : 0;
        place(triangles[i], rim[i]);
        place(triangles[i] + 1, {.origin = rim[following].origin});
        place(triangles[following] + 2, {.origin = vertex, .twin = triangles[i] + 1});
        suspects_.push_back(triangles[i]);
    }
}

void Delaunay::split_edge(int edge, int vertex) {
    const HalfEdge old = edges_[edge];
    const int old_target = target(edge);
    const std::array rim{edges_[next_edge(edge)], edges_[previous_edge(edge)],
                         edges_[next_edge(old.twin)], edges_[previous_edge(old.twin)]};
    fan(vertex, rim, std::array{edge / 3 * 3, old.twin / 3 * 3, add_triangle(), add_triangle()});
    if (old.fixed) {
        fix(find_edge({vertex, old.origin}), -old.winding);
        fix(find_edge({vertex, old_target}), old.winding);
    }
}

int Delaunay::insert(Vec2 point) {
    const GridPoint snapped(glm::floor(point * kGrid + 0.5));
    const int first = locate(snapped);
    int edge_under_point = -1;
    for (int edge = first; edge < first + 3; ++edge) {
        if (points_[origin(edge)] == snapped) {
            return origin(edge);
        }
        if (turn(origin(edge), target(edge), snapped) == 0) {
            edge_under_point = edge;
        }
    }
    const int vertex = vertex_count();
    points_.push_back(snapped);
    vertex_edges_.push_back(-1);
    if (edge_under_point >= 0) {
        split_edge(edge_under_point, vertex);
    } else {
        const std::array rim{edges_[first], edges_[first + 1], edges_[first + 2]};
        fan(vertex, rim, std::array{first, add_triangle(), add_triangle()});
    }
    // Only edges opposite the new vertex can be wrong: a flip leaves two of those and two spokes.
    while (!suspects_.empty()) {
        const int edge = suspects_.back();
        suspects_.pop_back();
        if (apex(edge) == vertex && breaks_delaunay(edge)) {
            const std::array rim = flip(edge);
            suspects_.push_back(rim[1]);
            suspects_.push_back(rim[2]);
        }
    }
    return vertex;
}

std::array<int, 4> Delaunay::flip(int edge) {
    const int twin = edges_[edge].twin;
    const std::array slots{next_edge(edge), previous_edge(edge), next_edge(twin),
                           previous_edge(twin)};
    const std::array rim{edges_[slots[1]], edges_[slots[2]], edges_[slots[3]], edges_[slots[0]]};
    place(edge, {.origin = rim[2].origin, .twin = twin});
    place(twin, {.origin = rim[0].origin, .twin = edge});
    for (std::size_t i = 0; i < slots.size(); ++i) {
        place(slots[i], rim[i]);
    }
    return slots;
}

void Delaunay::flip_and_suspect_rim(int edge) {
    for (const int side : flip(edge)) {
        suspects_.push_back(side);
    }
}

void Delaunay::restore_delaunay() {
    while (!suspects_.empty()) {
        const int edge = suspects_.back();
        suspects_.pop_back();
        if (breaks_delaunay(edge)) {
            flip_and_suspect_rim(edge);
        }
    }
}

void Delaunay::fix(int edge, int winding) {
    HalfEdge& twin = edges_[edges_[edge].twin];
    edges_[edge].fixed = twin.fixed = true;
    edges_[edge].winding += winding;
    twin.winding -= winding;
}

Delaunay::Passage Delaunay::trace(int from, int to) const {
    Passage passage;
    int edge = vertex_edges_[from];
    for (;; edge = edges_[previous_edge(edge)].twin) {
        const std::int64_t side = turn(from, target(edge), to);
        if (side >= 0 && turn(from, apex(edge), to) < 0) {
            if (side == 0) {
                passage.reached = target(edge);
                return passage;
            }
            break;
        }
    }
    for (edge = next_edge(edge); !edges_[edge].fixed;) {
        passage.crossed.push_back({origin(edge), target(edge)});
        const int twin = edges_[edge].twin;
        const std::int64_t side = turn(from, to, apex(twin));
        if (side == 0) {
            passage.reached = apex(twin);
            return passage;
        }
        edge = side > 0 ? next_edge(twin) : previous_edge(twin);
    }
    passage.blocking_edge = edge;
    return passage;
}

/// Flips the crossed edges out of the way (Sloan, 1993). One of them can always be flipped.
void Delaunay::clear_passage(const Passage& passage, int from) {
    std::vector<VertexPair> crossing = passage.crossed;
    std::vector<VertexPair> still_crossing;
    while (!crossing.empty()) {
        for (VertexPair ends : crossing) {
            const int edge = find_edge(ends);
            if (can_flip(edge)) {
                flip_and_suspect_rim(edge);
                suspects_.push_back(edge);
                ends = {origin(edge), target(edge)};
            }
            if (opposite_signs(turn(from, passage.reached, ends.from),
                               turn(from, passage.reached, ends.to))) {
                still_crossing.push_back(ends);
            }
        }
        crossing.swap(still_crossing);
        still_crossing.clear();
    }
}

/// Leads both the constraint and the fixed edge in its way through their rounded crossing.
void Delaunay::reroute(const Constraint& constraint, int blocking_edge) {
    const Constraint blocker{origin(blocking_edge), target(blocking_edge),
                             edges_[blocking_edge].winding};
    const auto start_side = static_cast<double>(turn(constraint.from, constraint.to, blocker.from));
    const auto end_side = static_cast<double>(turn(constraint.from, constraint.to, blocker.to));
    const Vec2 crossing = glm::mix(position(blocker.from), position(blocker.to),
                                   start_side / (start_side - end_side));

    for (const int edge : {blocking_edge, edges_[blocking_edge].twin}) {
        edges_[edge].fixed = false;
        edges_[edge].winding = 0;
    }
    last_located_ = blocking_edge / 3 * 3;
    const int via = insert(crossing);
    const int reroutes = constraint.reroutes + 1;
    todo_.push_back({via, constraint.to, constraint.winding, constraint.reroutes});
    todo_.push_back({constraint.from, via, constraint.winding, reroutes});
    todo_.push_back({via, blocker.to, blocker.winding, reroutes});
    todo_.push_back({blocker.from, via, blocker.winding, reroutes});
    if (via == constraint.from) {
        todo_[todo_.size() - 4].reroutes = reroutes;  // It has made no headway.
    }
}

void Delaunay::constrain(int from, int to, int winding) {
    // Most segments are edges already.
    int edge = vertex_edges_[from];
    do {
        if (target(edge) == to) {
            fix(edge, winding);
            return;
        }
        edge = edges_[previous_edge(edge)].twin;
    } while (edge != vertex_edges_[from]);
    todo_.push_back({from, to, winding});
    while (!todo_.empty()) {
        const Constraint constraint = todo_.back();
        todo_.pop_back();
        if (constraint.from == constraint.to || constraint.reroutes > kMaxReroutes) {
            continue;
        }
        const Passage passage = trace(constraint.from, constraint.to);
        if (passage.blocking_edge >= 0) {
            reroute(constraint, passage.blocking_edge);
            continue;
        }
        clear_passage(passage, constraint.from);
        fix(find_edge({constraint.from, passage.reached}), constraint.winding);
        restore_delaunay();
        todo_.push_back({passage.reached, constraint.to, constraint.winding, constraint.reroutes});
    }
}

}  // namespace shatterbox
