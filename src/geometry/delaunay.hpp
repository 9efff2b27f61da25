#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/vec.hpp"

namespace shatterbox {

/// Triangle t owns half-edges 3t, 3t + 1 and 3t + 2.
inline int next_edge(int edge) {
    return edge + 1 - 3 * int{static_cast<unsigned>(edge) % 3 == 2};
}
inline int previous_edge(int edge) {
    return edge - 1 + 3 * int{static_cast<unsigned>(edge) % 3 == 0};
}

/// A constrained Delaunay triangulation under construction.
///
/// Points snap to an integer grid, so orientation tests are exact and the triangles always tile
/// the plane, however the constraints touch, overlap or cross.
class Delaunay {
public:
    /// Grid points per unit. A float holds every such coordinate of a 16,384-pixel image exactly.
    static constexpr double kGrid = 256;

    struct HalfEdge {
        int origin = 0;
        int twin = -1;
        int winding = 0;  ///< This triangle's winding number less its twin's.
        bool fixed = false;
    };

    /// Starts with one triangle, of vertices 0 to 2, far around `bounds`.
    Delaunay(const Bounds& bounds, std::size_t expected_points);

    /// Returns the vertex at that point, which may have been there already.
    int insert(Vec2 point);

    /// Makes the segment a chain of fixed edges, with a new vertex wherever it crosses another.
    void constrain(int from, int to, int winding);

    [[nodiscard]] std::span<const HalfEdge> edges() const { return edges_; }
    [[nodiscard]] int vertex_count() const { return static_cast<int>(points_.size()); }
    [[nodiscard]] Vec2 position(int vertex) const { return Vec2(points_[vertex]) / kGrid; }
    [[nodiscard]] int edge_from(int vertex) const { return vertex_edges_[vertex]; }

private:
    using GridPoint = glm::vec<2, std::int64_t>;

    struct Constraint {
        int from = 0;
        int to = 0;
        int winding = 0;
        int reroutes = 0;
    };
    struct VertexPair {
        int from = 0;
        int to = 0;
    };
    /// How far a constraint gets before it meets a vertex or a fixed edge.
    struct Passage {
        std::vector<VertexPair> crossed;
        int reached = -1;
        int blocking_edge = -1;
    };

    [[nodiscard]] int origin(int edge) const { return edges_[edge].origin; }
    [[nodiscard]] int target(int edge) const { return origin(next_edge(edge)); }
    [[nodiscard]] int apex(int edge) const { return origin(previous_edge(edge)); }
    [[nodiscard]] std::int64_t turn(int a, int b, GridPoint c) const;
    [[nodiscard]] std::int64_t turn(int a, int b, int c) const { return turn(a, b, points_[c]); }
    [[nodiscard]] int find_edge(VertexPair ends) const;
    [[nodiscard]] bool can_flip(int edge) const;
    [[nodiscard]] bool breaks_delaunay(int edge) const;
    [[nodiscard]] Passage trace(int from, int to) const;

    int locate(GridPoint point);
    int add_triangle();
    void place(int slot, const HalfEdge& edge);
    void fan(int vertex, std::span<const HalfEdge> rim, std::span<const int> triangles);
    void split_edge(int edge, int vertex);
    /// Returns the four edges around the new one. The middle two are opposite the old apex.
    std::array<int, 4> flip(int edge);
    void flip_and_suspect_rim(int edge);
    void restore_delaunay();
    void fix(int edge, int winding);
    void clear_passage(const Passage& passage, int from);
    void reroute(const Constraint& constraint, int blocking_edge);

    std::vector<GridPoint> points_;
    std::vector<int> vertex_edges_;
    std::vector<HalfEdge> edges_;
    std::vector<int> suspects_;  ///< Edges that may no longer be Delaunay.
    std::vector<Constraint> todo_;
    int last_located_ = 0;
};

}  // namespace shatterbox
