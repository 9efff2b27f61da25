#include "render/shard_painter.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

/// Radians across a shard. No real face is flat enough to reflect one tone.
constexpr double kGlassCurve = 0.2;
constexpr Range kFaceCurve{0.45, 1.5};  ///< From matt to glazed, which is most often a pot.

/// For a piece that is drawn through `to_target`, which may be edge-on.
ShardVertex blank_vertex(const Affine& to_target) {
    const double area = std::max(1e-9, std::abs(cross(to_target.x_axis, to_target.y_axis)));
    return {.to_image_axes = {Vec2(to_target.y_axis.y, -to_target.x_axis.y) / area,
                              Vec2(-to_target.y_axis.x, to_target.x_axis.x) / area}};
}

}  // namespace

ShardPainter::ShardPainter(ShardBatch& batch, const Frame& frame, const Viewpoint& viewpoint,
                           const DrawOptions& options, const Appearance& shown, const Easel& easel)
    : batch_(&batch),
      frame_(&frame),
      viewpoint_(&viewpoint),
      options_(&options),
      shown_(&shown),
      easel_(easel),
      to_target_(easel.from_frame * viewpoint.pixels_of(shown.face)) {
    const Affine flat = to_target_.around(shown.piece->shape->moments.centroid);
    area_ = cross(flat.x_axis, flat.y_axis);
    common_ = blank_vertex(flat);
    common_.metres_per_pixel = static_cast<float>(shown.object->metres_per_pixel);
    common_.opacity = static_cast<float>(shown.opacity * easel.opacity);
    common_.normal = shown.normal + shown.warp;
    common_.tangent = glm::normalize(shown.face.x_axis);
    common_.tint = shown.tint;
    common_.finish = {channel_level(shown.solidity), channel_level(shown.shine),
                      channel_level(shown.clarity), channel_level(shown.shade)};
    common_.marks = {channel_level(shown.cracks), channel_level(shown.bevel),
                     channel_level(shown.glow), 0};
}

ShardVertex ShardPainter::vertex_at(Vec2 point) const {
    ShardVertex vertex = common_;
    // The clear part of a mesh may reach behind the eye.
    const double divisor = to_target_.divisor(point);
    const double distance = std::copysign(std::max(1e-4, std::abs(divisor)), divisor);
    vertex.position = to_target_.top(point) / distance;
    vertex.distance = static_cast<float>(distance);
    vertex.point = point;
    vertex.place = shown_->face(point);
    return vertex;
}

Vec3 ShardPainter::outward_of(const Edge& edge) const {
    const Vec2 outward = perpendicular(edge.from - edge.to);
    return unit_or_zero_in_space(
        (shown_->face.x_axis * outward.x + shown_->face.y_axis * outward.y) * 1e6);
}

void ShardPainter::paint_face() {
    Triangles<ShardVertex>& faces = triangles(Part::Face);
    const Shape& shape = *shown_->piece->shape;
    const double curve =
        (is_glass(*shown_->object) ? kGlassCurve
                                   : std::lerp(kFaceCurve.min, kFaceCurve.max,
                                               std::pow(shown_->object->material->gloss, 2))) *
        shown_->loosened / (glm::length(Vec2(shape.box.size())) * shown_->object->metres_per_pixel);
    const auto add = [&](Vec2 point, double weight, bool is_feather) -> ShardVertex& {
        ShardVertex& vertex = faces.vertices.emplace_back(vertex_at(point));
        vertex.normal += glm::vec3((Vec3(vertex.place) - shown_->middle) * curve);
        vertex.strip = {weight, is_feather ? 1 : 0, 0, 0};
        return vertex;
    };
    const bool rims_smooth =
        shown_->bevel >= 1 || shown_->clarity >= 1 ||
        (shown_->piece->is_waiting && shown_->loosened == 0 && shown_->cracks >= 1);
    const bool is_smoothed = options_->look.smooth_edges && easel_.is_fine;
    for (const Segment& edge : is_smoothed ? shape.mesh.boundary : std::span<const Segment>()) {
        const bool is_border = is_image_border(edge, Vec2(shown_->object->picture->size()));
        if (is_border || !rims_smooth) {
            const SeenEdge seen(edge.from, edge.to, to_target_, area_);
            const Vec2 out =
                -seen.inward_in_image * std::min(kFeather / seen.across, shown_->edges->width);
            add(edge.from, 1, !is_border);
            add(edge.to, 1, !is_border);
            add(edge.to + out, is_border ? 1 : 0, !is_border).position =
                seen.to - seen.inward * kFeather;
            add(edge.from + out, is_border ? 1 : 0, !is_border).position =
                seen.from - seen.inward * kFeather;
            faces.close(4);
        }
    }
    for (const Vec2 corner : shape.mesh.corners) {
        faces.indices.push_back(faces.next());
        add(corner, 1, false);
    }
}

void ShardPainter::paint_bend() {
    Triangles<ShardVertex>& bends = triangles(Part::Bend);
    for (const Vec2 corner : shown_->piece->shape->mesh.corners) {
        bends.indices.push_back(bends.next());
        ShardVertex& vertex = bends.vertices.emplace_back(vertex_at(corner));
        vertex.strip = {shown_->bend_at(vertex.position, *viewpoint_), 0, 0};
    }
}

void paint_fragment(ShardBatch& batch, const Frame::Fragment& fragment, const Projective& to_frame,
                    const Easel& easel) {
    const Frame::FragmentPatch& patch = fragment.patch;
    const Projective to_target = easel.from_frame * to_frame;
    ShardVertex vertex = blank_vertex(to_target.around(patch.mesh->centre(patch.triangle)));
    vertex.opacity = static_cast<float>(patch.opacity * easel.opacity);
    vertex.normal = {0, 0, 1};
    vertex.strip.x = 1;
    vertex.tint = patch.tint;
    vertex.marks.a = channel_level(patch.glow);
    Triangles<ShardVertex>& faces = batch.triangles(easel.destination, patch.object, Part::Face);
    for (const int triangle : patch.mesh->drawn[patch.triangle]) {
        for (const Vec2 corner : patch.mesh->picture.triangles.triangle(triangle)) {
            vertex.position = to_target(corner);
            vertex.point = corner;
            faces.vertices.push_back(vertex);
        }
        faces.close(3);
    }
}

}  // namespace shatterbox
