#include "fracture/crumble_order.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "fracture/random.hpp"
#include "geometry/buckets.hpp"
#include "geometry/disjoint_sets.hpp"

namespace shatterbox {
namespace {

/// The triangle of each island whose centre is nearest `point`, nearest first.
std::vector<int> island_starts(std::span<const Vec2> vertices,
                               std::span<const VertexTriple> triangles, Vec2 point) {
    DisjointSets islands(vertices.size());
    for (const auto& [a, b, c] : triangles) {
        islands.join(islands.join(a, b), c);
    }
    std::vector<std::pair<double, int>> nearest(vertices.size(), {0, -1});
    for (int triangle = 0; triangle < std::ssize(triangles); ++triangle) {
        const auto [a, b, c] = triangles[triangle];
        const double distance =
            length_squared((vertices[a] + vertices[b] + vertices[c]) / 3.0 - point);
        auto& best = nearest[islands.root(a)];
        if (best.second < 0 || distance < best.first) {
            best = {distance, triangle};
        }
    }
    std::erase_if(nearest, [](const auto& entry) { return entry.second < 0; });
    std::ranges::sort(nearest);
    std::vector<int> starts;
    starts.reserve(nearest.size());
    for (const auto& entry : nearest) {
        starts.push_back(entry.second);
    }
    return starts;
}

}  // namespace

std::vector<int> crumble_order(std::span<const Vec2> vertices,
                               std::span<const VertexTriple> triangles, Vec2 point) {
    const Buckets<int> around(vertices.size(), [&](auto add) {
        for (int triangle = 0; triangle < std::ssize(triangles); ++triangle) {
            for (const int vertex : triangles[triangle]) {
                add(vertex, triangle);
            }
        }
    });
    std::vector<int> order;
    order.reserve(triangles.size());
    std::vector<bool> queued(triangles.size());
    const auto enqueue = [&](int triangle) {
        if (!queued[triangle]) {
            queued[triangle] = true;
            order.push_back(triangle);
        }
    };
    std::size_t next = 0;
    for (const int start : island_starts(vertices, triangles, point)) {
        for (enqueue(start); next < order.size(); ++next) {
            for (const int vertex : triangles[order[next]]) {
                std::ranges::for_each(around[vertex], enqueue);
            }
        }
    }
    return order;
}

std::vector<int> sweep_order(std::span<const Vec2> vertices,
                             std::span<const VertexTriple> triangles, Vec2 way) {
    // Of the length that is swept.
    constexpr double kFraying = 0.11;
    constexpr double kWaviness = 0.02;
    Bounds extent;
    for (const VertexTriple& corners : triangles) {
        extent.include(vertices[corners[0]]);
    }
    const double length = std::max(1.0, std::abs(glm::dot(extent.size(), way)));
    Random random(triangles.size());
    std::vector<double> turns;
    for (const VertexTriple& corners : triangles) {
        const Vec2 at = vertices[corners[0]] / length;
        turns.push_back(glm::dot(at, way) + kWaviness * std::sin(31 * cross(at, way)) -
                        kFraying * std::pow(random.between(0, 1), 2));
    }
    std::vector<int> order(triangles.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int triangle) { return turns[triangle]; });
    return order;
}

// Backward in time, a triangle that severs is one that joins two parts.
std::vector<bool> find_severing(std::size_t vertex_count, std::span<const VertexTriple> triangles) {
    std::vector<bool> severing(triangles.size());
    std::vector<bool> present(vertex_count);
    DisjointSets parts(vertex_count);
    for (std::size_t triangle = triangles.size(); triangle-- > 0;) {
        int first_part = -1;
        for (const int vertex : triangles[triangle]) {
            if (present[vertex] && first_part < 0) {
                first_part = parts.root(vertex);
            } else if (present[vertex] && parts.root(vertex) != first_part) {
                severing[triangle] = true;
            }
        }
        for (const int vertex : triangles[triangle]) {
            present[vertex] = true;
            parts.join(vertex, triangles[triangle][0]);
        }
    }
    return severing;
}

}  // namespace shatterbox
