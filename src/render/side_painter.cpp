#include <algorithm>

#include "render/shard_painter.hpp"

namespace shatterbox {
namespace {

constexpr double kLeastSidePixels = 0.15;  ///< Across.
constexpr double kMeetingPixels = 3;       ///< Of the image.
constexpr double kCrackDownPixels = 1.7;
constexpr double kSmoothJoin = 0.8;  ///< The cosine between two sides that are one curve.

/// On the screen, out of a side through one of its two ends.
Vec2 way_out(Vec2 depth, Vec2 along, int end) {
    const Vec2 across = perpendicular(unit_or_zero(depth));
    return across * std::copysign(1.0, glm::dot(across, along) * (end - 0.5));
}

}  // namespace

// Only the broken edges of a slab have sides, so that the rest of it looks as it did.
bool ShardPainter::has_side(const Edge& edge) const {
    return edge.kind == Edge::Kind::Broken || !shown_->piece->is_slab ||
           options_->optics.extrude > 0 || shown_->clarity >= 1;
}

// Where a piece that still waits ends, the crack that parts it from the next goes down its side.
void ShardPainter::paint_cracks_down(const Edge& edge, const std::array<ShardVertex, 4>& side) {
    const CrackFront* front = shown_->piece->front.get();
    const Vec2 along = unit_or_zero(Vec2(side[1].position - side[0].position));
    for (int end = 0; front != nullptr && shown_->cracks > 0 && end < 2; ++end) {
        const Vec2 point = end == 0 ? edge.from : edge.to;
        const auto meets = [&](const Edge& other) {
            return other.kind == Edge::Kind::Broken &&
                   glm::distance(end == 0 ? other.to : other.from, point) < kMeetingPixels;
        };
        if (front->lead(point, crack_time(*frame_, front->start)) <= 0 ||
            std::ranges::none_of(shown_->edges->edges, meets)) {
            continue;
        }
        Triangles<ShardVertex>& sides = triangles(Part::Side);
        for (const double way : {-kCrackDownPixels, kCrackDownPixels}) {
            for (const auto& [corner, reach] : {std::pair(end, 0.0), std::pair(3 - end, 0.0),
                                                std::pair(3 - end, way), std::pair(end, way)}) {
                ShardVertex& vertex = sides.vertices.emplace_back(side[corner]);
                vertex.position += along * options_->optics.crack_width * (reach + 0.5 - end);
                vertex.opacity *= reach == 0 ? 1 : 0;
                vertex.normal = -viewpoint_->toward_lamp();
                vertex.tint = {0, 0, 0, 255};
                vertex.marks = {};
            }
            sides.close(4);
        }
    }
}

ShardPainter::Side ShardPainter::side_of(std::uint32_t index, bool is_near) const {
    const std::vector<Edge>& edges = shown_->edges->edges;
    const Edge& edge = edges[index];
    const double metres_per_pixel = shown_->object->metres_per_pixel;
    const Vec2 way = unit_or_zero(edge.to - edge.from);
    const Vec3 outward = outward_of(edge);
    const Vec3 back = -shown_->normal * shown_->thickness;
    Side side;
    auto& [corners, is_end] = side;
    for (const int end : {0, 1}) {
        const Edge& next = edges[end == 0 ? edge.before : edge.after];
        const Vec3 beside = outward_of(next);
        ShardVertex& front = corners[end] = vertex_at(end == 0 ? edge.from : edge.to);
        is_end[end] = &next == &edge || !has_side(next) ||
                      (glm::dot(beside, viewpoint_->eye() - Vec3(front.place)) > 0) != is_near;
        const Vec2 halving = unit_or_zero(way + unit_or_zero(next.to - next.from));
        front.point +=
            glm::vec2(perpendicular(halving) * (edge.kind == Edge::Kind::Outline ? 1.6 : 0.6));
        front.normal = glm::dot(beside, outward) > kSmoothJoin ? outward + beside : outward * 2.0;
        front.tangent = -shown_->normal;
        front.strip.z = static_cast<float>((edge.along + end * glm::distance(edge.from, edge.to)) *
                                           metres_per_pixel);
        front.marks = {channel_level(edge.kind == Edge::Kind::Broken ? 1 : 0),
                       channel_level(std::abs(glm::dot(way, shown_->edges->major))), front.marks.b,
                       channel_level(is_near ? 0 : 1)};
        ShardVertex& rear = corners[3 - end] = front;
        const Vec3 seen = viewpoint_->lens().homogeneous(Vec3(front.place) + back);
        rear.distance = static_cast<float>(std::max(1e-3, seen.z));
        rear.position =
            easel_.from_frame(viewpoint_->view().world_to_gl()(Vec2(seen) / double{rear.distance}));
        rear.place += back;
        rear.strip.w = static_cast<float>(shown_->thickness);
    }
    return side;
}

void ShardPainter::feather_ends(const Side& side, Vec2 along) {
    const double least_pixels = options_->quality == Quality::Fast ? 6 : 2;
    Triangles<ShardVertex>& sides = triangles(Part::Side);
    for (const int end : {0, 1}) {
        const Vec2 depth(side.corners[3 - end].position - side.corners[end].position);
        if (!side.is_end[end] || glm::length(depth) <= least_pixels) {
            continue;
        }
        const Vec2 out = way_out(depth, along, end) * kFeather;
        for (const int corner : {end, 3 - end, 3 - end, end}) {
            sides.vertices.push_back(side.corners[corner]);
        }
        for (ShardVertex& outer : std::span(sides.vertices).last(2)) {
            outer.position += glm::vec2(out);
            outer.opacity = 0;
        }
        sides.close(4);
    }
}

void ShardPainter::paint_side(std::uint32_t index, bool is_near) {
    const Edge& edge = shown_->edges->edges[index];
    Side side = side_of(index, is_near);
    auto& [corners, is_end] = side;
    const Vec2 along = unit_or_zero(Vec2(corners[1].position - corners[0].position));
    const double width = cross(along, Vec2(corners[3].position - corners[0].position));
    if (std::abs(width) < kLeastSidePixels ||
        std::ranges::min(corners, {}, &ShardVertex::distance).distance < kAtTheEye) {
        return;
    }
    // An outline is only near the picture's own, so its side reaches in under the face.
    for (int end = 0; edge.kind == Edge::Kind::Outline && is_near && end < 2; ++end) {
        corners[end].position = to_target_(corners[end].point);
    }
    const double feather = options_->look.smooth_edges && easel_.is_fine ? kFeather : 0;
    for (const int end : {0, 1}) {
        // It is widened along its depth as far as it can be, so that it still meets the next.
        const Vec2 depth(corners[3 - end].position - corners[end].position);
        const double stretch =
            std::min(feather / std::abs(width), 2.5 * feather / glm::length(depth));
        const Vec2 wider = depth * stretch +
                           perpendicular(along) * (std::copysign(feather, width) - stretch * width);
        // At its end, no face would cover what it gained in front.
        const double gain = is_end[end] && edge.kind == Edge::Kind::Broken ? 0 : 1;
        corners[end].position -= glm::vec2(gain * wider);
        corners[3 - end].position += glm::vec2(wider);
        // Two sides that were widened in different ways would leave pinholes, so they overlap.
        if (!is_end[end] && edge.kind == Edge::Kind::Outline && shown_->clarity == 0) {
            const glm::vec2 overlap(way_out(depth, along, end) * feather / 2.0);
            corners[end].position += overlap;
            corners[3 - end].position += overlap;
        }
        corners[end].strip.x = static_cast<float>(std::abs(width) + gain * feather);
        corners[3 - end].strip.x = static_cast<float>(-feather);
        corners[end].strip.y = corners[3 - end].strip.y = static_cast<float>(std::abs(width));
    }
    if (feather > 0) {
        feather_ends(side, along);
    }
    Triangles<ShardVertex>& sides = triangles(Part::Side);
    std::ranges::copy(corners, std::back_inserter(sides.vertices));
    sides.close(4);
    if (shown_->piece->is_waiting && edge.kind != Edge::Kind::Broken) {
        paint_cracks_down(edge, corners);
    }
}

void ShardPainter::paint_sides(std::optional<bool> broken) {
    if (shown_->thickness <= 0) {
        return;
    }
    const std::vector<Edge>& edges = shown_->edges->edges;
    const bool is_in_pane =
        shown_->piece->is_waiting && shown_->clarity >= 1 && shown_->solidity == 0;
    const bool shows_far_sides = easel_.is_fine && shown_->clarity >= 1;
    // Far sides show through clear glass. A nearer side covers a farther, where a piece is not
    // convex.
    std::vector<std::tuple<bool, double, std::uint32_t>> order;
    for (std::uint32_t index = 0; index < edges.size(); ++index) {
        const Edge& edge = edges[index];
        if (broken && *broken != (edge.kind == Edge::Kind::Broken)) {
            continue;
        }
        const Vec3 to_eye = viewpoint_->eye() - shown_->face((edge.from + edge.to) / 2.0);
        const bool is_near = glm::dot(outward_of(edge), to_eye) > 0;
        if (has_side(edge) && (is_near || shows_far_sides) &&
            (!is_in_pane || edge.kind != Edge::Kind::Broken)) {
            order.emplace_back(is_near, -glm::dot(to_eye, to_eye), index);
        }
    }
    std::ranges::sort(order);
    if (easel_.destination == Destination::Sheet) {  // There each goes under the last.
        std::ranges::reverse(order);
    }
    for (const auto& [is_near, nearness, index] : order) {
        paint_side(index, is_near);
    }
}

}  // namespace shatterbox
