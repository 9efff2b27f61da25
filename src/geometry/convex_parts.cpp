#include "geometry/convex_parts.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <ranges>
#include <utility>

#include "geometry/delaunay.hpp"
#include "geometry/disjoint_sets.hpp"
#include "geometry/triangulate.hpp"

namespace shatterbox {
namespace {

/// Hertel-Mehlhorn: starts from triangles and removes each diagonal that convexity does not need.
class PartMerger {
public:
    explicit PartMerger(Triangulation mesh)
        : mesh_(std::move(mesh)),
          parts_(mesh_.triangle_count()),
          sizes_(mesh_.triangle_count(), 3),
          used_(mesh_.corners.size()),
          next_(mesh_.corners.size()),
          previous_(mesh_.corners.size()) {
        for (int edge = 0; edge < edge_count(); ++edge) {
            link(edge, next_edge(edge));
        }
    }

    std::vector<Ring> merge() {
        for (const auto& [length, edge] : diagonals_longest_first()) {
            remove_if_inessential(edge);
        }
        std::vector<Ring> rings;
        Ring ring;
        ring.reserve(kMaxPartVertices);
        for (int first = 0; first < edge_count(); ++first) {
            ring.clear();
            for (int edge = first; !used_[edge]; edge = next_[edge]) {
                used_[edge] = true;
                if (turn(previous_[edge], edge) > 0) {
                    ring.push_back(mesh_.start_of(edge));
                }
            }
            if (!ring.empty()) {
                rings.push_back(ring);
            }
        }
        return rings;
    }

private:
    [[nodiscard]] int edge_count() const { return static_cast<int>(mesh_.corners.size()); }
    [[nodiscard]] Vec2 along(int edge) const {
        return mesh_.start_of(next_edge(edge)) - mesh_.start_of(edge);
    }
    [[nodiscard]] double turn(int into, int out_of) const {
        return cross(along(into), along(out_of));
    }

    /// Long diagonals bound the thinnest triangles, which make the worst parts.
    [[nodiscard]] std::vector<std::pair<double, int>> diagonals_longest_first() const {
        std::vector<std::pair<double, int>> diagonals;
        diagonals.reserve(mesh_.corners.size() / 2);
        for (int edge = 0; edge < edge_count(); ++edge) {
            if (mesh_.twins[edge] > edge) {
                diagonals.emplace_back(length_squared(along(edge)), edge);
            }
        }
        std::ranges::sort(diagonals, std::greater());
        return diagonals;
    }

    void remove_if_inessential(int edge) {
        const int twin = mesh_.twins[edge];
        const int part = parts_.root(edge / 3);
        const int other = parts_.root(twin / 3);
        const int size = sizes_[part] + sizes_[other] - 2;
        if (part == other || size > kMaxPartVertices || turn(previous_[edge], next_[twin]) < 0 ||
            turn(previous_[twin], next_[edge]) < 0) {
            return;
        }
        link(previous_[edge], next_[twin]);
        link(previous_[twin], next_[edge]);
        used_[edge] = used_[twin] = true;
        sizes_[parts_.join(part, other)] = size;
    }

    void link(int from, int to) {
        next_[from] = to;
        previous_[to] = from;
    }

    Triangulation mesh_;
    DisjointSets parts_;
    std::vector<int> sizes_;
    std::vector<bool> used_;
    std::vector<int> next_;
    std::vector<int> previous_;
};

}  // namespace

Ring without_least_corners(Ring hull) {
    constexpr double kNegligibleCorner = 0.04;  // Of the area.
    const double area = signed_area(hull);
    const auto corner_area = [&](std::size_t i) {
        return signed_area(std::array{hull[(i + hull.size() - 1) % hull.size()], hull[i],
                                      hull[(i + 1) % hull.size()]});
    };
    std::vector<double> corners(hull.size());
    std::ranges::transform(std::views::iota(std::size_t{0}, hull.size()), corners.begin(),
                           corner_area);
    while (hull.size() > 3) {
        const auto least = std::ranges::min_element(corners);
        if (hull.size() <= kMaxPartVertices && *least > kNegligibleCorner * area) {
            break;
        }
        const std::ptrdiff_t index = least - corners.begin();
        hull.erase(hull.begin() + index);
        corners.erase(least);
        for (const std::size_t beside : {index + hull.size() - 1, index + hull.size()}) {
            corners[beside % hull.size()] = corner_area(beside % hull.size());
        }
    }
    return hull;
}

std::vector<Ring> convex_parts(std::span<const Ring> rings) {
    return PartMerger(triangulate(edges_of(rings))).merge();
}

}  // namespace shatterbox
