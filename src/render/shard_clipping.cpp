#include "render/shard_clipping.hpp"

#include <algorithm>

#include "geometry/polygon.hpp"

namespace shatterbox {
namespace {

/// That share of the way from one to the other, in space and not on the screen.
ShardVertex between(const ShardVertex& from, const ShardVertex& to, double share) {
    const double distance = std::lerp(double{from.distance}, double{to.distance}, share);
    const double on_screen = share * to.distance / distance;
    ShardVertex vertex = from;
    vertex.position = glm::mix(Vec2(from.position), Vec2(to.position), on_screen);
    vertex.distance = static_cast<float>(distance);
    vertex.point = glm::mix(from.point, to.point, share);
    vertex.place = glm::mix(from.place, to.place, share);
    vertex.normal = glm::mix(from.normal, to.normal, share);
    vertex.strip = glm::mix(from.strip, to.strip, on_screen);
    vertex.opacity = glm::mix(from.opacity, to.opacity, on_screen);
    return vertex;
}

/// What a convex polygon has on the side of a line to which `way` points.
void keep_past(const std::vector<ShardVertex>& convex, Vec2 on_line, Vec2 way,
               std::vector<ShardVertex>& kept) {
    const auto height = [&](const ShardVertex& vertex) {
        return glm::dot(Vec2(vertex.position) - on_line, way) * vertex.distance;
    };
    kept.clear();
    keep_above(convex, height, between, kept);
}

}  // namespace

void clip_to(const Bounds& box, Triangles<ShardVertex>& triangles, std::size_t first_index) {
    const auto is_inside = [&](std::uint32_t index) {
        const ShardVertex& vertex = triangles.vertices[index];
        return vertex.distance > 0 && box.margin_around({vertex.position, vertex.position}) >= 0;
    };
    const std::span<const std::uint32_t> added = std::span(triangles.indices).subspan(first_index);
    if (std::ranges::all_of(added, is_inside)) {
        return;
    }
    const std::vector<std::uint32_t> indices(added.begin(), added.end());
    triangles.indices.resize(first_index);
    std::vector<ShardVertex> polygon;
    std::vector<ShardVertex> half_clipped;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const auto corners = std::span(indices).subspan(i, 3);
        if (std::ranges::all_of(corners, is_inside)) {
            std::ranges::copy(corners, std::back_inserter(triangles.indices));
            continue;
        }
        polygon.clear();
        for (const std::uint32_t corner : corners) {
            polygon.push_back(triangles.vertices[corner]);
        }
        for (const Vec2 way : {Vec2(1, 0), Vec2(0, 1)}) {
            keep_past(polygon, box.min, way, half_clipped);
            keep_past(half_clipped, box.max, -way, polygon);
        }
        std::ranges::copy(polygon, std::back_inserter(triangles.vertices));
        triangles.close(static_cast<std::uint32_t>(polygon.size()));
    }
}

}  // namespace shatterbox
