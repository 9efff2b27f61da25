#include "render/shard_painter.hpp"

#include <algorithm>

#include "render/crack_painter.hpp"

namespace shatterbox {
namespace {

constexpr double kEdgeWidth = 0.018;  ///< Metres.
constexpr Range kEdgePixels{1.1, 3};
constexpr double kFlashTicks = 9;
constexpr double kRimInPlay = 0.8;
constexpr Rgba kLightEdge{255, 252, 240, 255};
constexpr Rgba kDarkEdge{8, 10, 22, 255};

/// Metres: more than a collider strays from its pixels.
constexpr double kColliderPlay = 0.02;
constexpr double kMostPlayPixels = 2;  ///< Of the view: with less, the collider will do for a side.
constexpr double kLeastSidePixels = 2;  ///< Square pixels of the view.

bool is_image_border(const Segment& edge, Vec2 size) {
    return (edge.from.x == edge.to.x && (edge.from.x == 0 || edge.from.x == size.x)) ||
           (edge.from.y == edge.to.y && (edge.from.y == 0 || edge.from.y == size.y));
}

bool is_clear_at(const Sprite& picture, Vec2 point) {
    constexpr int kFaint = 32;
    const Pixel pixel = pixel_at(point);
    return PixelBox{{0, 0}, picture.size()}.contains(pixel) &&
           picture.image().row(pixel.y)[pixel.x].a < kFaint;
}

/// A mesh reaches far into the clear pixels around its shape.
bool passes_by(const Segment& edge, const PixelBox& box) {
    return !Bounds{glm::min(edge.from, edge.to) - 1.0, glm::max(edge.from, edge.to) + 1.0}.overlaps(
        {Vec2(box.min), Vec2(box.max)});
}

Vec2 inward_of(const Segment& edge) {
    return perpendicular(unit_or_zero(edge.to - edge.from));
}

/// From 1 while its cracks are new, to 0.
double freshness_of(const Frame::Piece& piece, const Look& look) {
    if (look.flash && piece.ticks_since_break) {
        return std::max(0.0, 1 - *piece.ticks_since_break / kFlashTicks);
    }
    return piece.cracks && (look.lit_edges || look.flash) ? 1 : 0;
}

/// The part of the edge that the cracks have reached.
std::optional<Segment> cracked_part(const Segment& edge, const Frame::Cracks& cracks) {
    const Vec2 way = unit_or_zero(edge.to - edge.from);
    const double nearest = glm::dot(cracks.strike - edge.from, way);
    const double room =
        cracks.radius * cracks.radius - std::pow(cross(way, cracks.strike - edge.from), 2);
    const double half = std::sqrt(std::max(0.0, room));
    const double start = std::max(0.0, nearest - half);
    const double end = std::min(glm::distance(edge.from, edge.to), nearest + half);
    return start < end ? std::optional(Segment{edge.from + way * start, edge.from + way * end})
                       : std::nullopt;
}

}  // namespace

void ShardPainter::paint_side(const Frame::Piece& piece, Segment edge, Vec3 back,
                              double inset) const {
    const Space& space = lighting_.space();
    const Vec2 inward = inward_of(edge);
    const Vec3 from = piece.face(edge.from);
    const Vec3 to = piece.face(edge.to);
    const Vec3 outward = -piece.face.x_axis * inward.x - piece.face.y_axis * inward.y;
    if (glm::dot(outward, space.eye - from) <= 0) {
        return;
    }
    const auto corners =
        quad(space.see(from), space.see(to), space.see(to + back), space.see(from + back));
    const Affine side{corners[1] - corners[0], corners[5] - corners[0], corners[0]};
    if (std::abs(cross(side.x_axis, side.y_axis)) * std::pow(batch_->view().pixels_per_metre, 2) <
        kLeastSidePixels) {
        return;
    }
    batch_->add_smeared(
        piece.object, corners,
        Affine{edge.to - edge.from, Vec2(0), edge.from + inward * inset} * side.inverse(),
        {.tint = frame_->objects[piece.object].material->bulk.side,
         .opacity = piece.opacity,
         .light = lighting_.light_on_side(piece, glm::normalize(outward), from)});
}

// The mesh has the cracks exactly, and the picture's alpha hides their stretches through nothing.
// Only the collider knows the picture's own outline, and it has far fewer edges.
void ShardPainter::paint_sides(const Frame::Piece& piece) const {
    const double thickness = piece.thickness * (piece.is_slab ? 1 : solidity_of(piece));
    if (thickness == 0) {
        return;
    }
    const Frame::Object& object = frame_->objects[piece.object];
    const Vec3 back = -lighting_.normal_of(piece) * thickness;
    if (piece.is_slab) {  // Only its broken edges have sides, so the rest looks as it did.
        for (const Segment& edge : piece.shape->mesh.boundary) {
            if (!is_image_border(edge, Vec2(object.picture->size())) &&
                !passes_by(edge, piece.shape->box)) {
                paint_side(piece, edge, back, 0.5);
            }
        }
        return;
    }
    const bool is_exact = kColliderPlay * batch_->view().pixels_per_metre > kMostPlayPixels ||
                          object.picture->shows_its_pixels();
    for (const Segment& edge : piece.shape->mesh.boundary) {
        if (is_exact && !passes_by(edge, piece.shape->box)) {
            paint_side(piece, edge, back, 0.5);
        }
    }
    const double play = std::max(1.2, kColliderPlay / object.metres_per_pixel);
    for (const Ring& outline : piece.shape->collider.outlines) {
        for_each_edge(outline, [&](Vec2 from, Vec2 to) {
            const Vec2 inward = inward_of({from, to}) * play;
            if (!is_exact || is_clear_at(*object.picture, (from + to) / 2.0 - inward)) {
                paint_side(piece, {from + inward * 0.3, to + inward * 0.3}, back, 0.7 * play);
            }
        });
    }
}

// A strip inside each broken edge, light where it faces the lamp and dark where it faces away. A
// fresh crack has one of each at full strength, and so shows on white and on black.
void ShardPainter::paint_edges(const Frame::Piece& piece) const {
    const Frame::Object& object = frame_->objects[piece.object];
    const double freshness = freshness_of(piece, look_);
    const bool is_lit = look_.lit_edges && piece.in_plane;
    // Glass carries light to its far edges too. Among tumbling shards, a rim all round marks those
    // that are still in play.
    const double all_round = std::max(0.55 * object.material->gloss,
                                      piece.thickness > 0 && !piece.is_slab ? kRimInPlay : 0);
    if (piece.is_whole || (freshness == 0 && !is_lit)) {
        return;
    }
    const double screen_pixel = 1 / (batch_->view().pixels_per_metre * object.metres_per_pixel);
    const double width =
        std::min(std::clamp(kEdgeWidth / object.metres_per_pixel, kEdgePixels.min * screen_pixel,
                            kEdgePixels.max * screen_pixel),
                 0.15 * std::sqrt(static_cast<double>(piece.shape->moments.area)));
    const double strength = piece.thickness > 0 ? 0.9 : 0.6;
    const Vec3 lamp = lighting_.toward_lamp();
    const Vec2 light =
        unit_or_zero({glm::dot(piece.face.x_axis, lamp), glm::dot(piece.face.y_axis, lamp)});
    for (const Segment& whole_edge : piece.shape->mesh.boundary) {
        const std::optional<Segment> edge =
            piece.cracks ? cracked_part(whole_edge, *piece.cracks) : whole_edge;
        if (!edge || is_image_border(*edge, Vec2(object.picture->size())) ||
            passes_by(*edge, piece.shape->box)) {
            continue;
        }
        const double length = glm::distance(edge->from, edge->to);
        const Vec2 inward = inward_of(*edge);
        const double facing = -glm::dot(inward, light);
        const double settled = is_lit ? strength * std::lerp(facing, 1.0, all_round) : 0;
        const double lit = std::lerp(settled, std::copysign(0.9, facing), freshness);
        if (length >= screen_pixel && std::abs(lit) > 0.08) {
            // Narrowing toward the ends keeps the strip inside a sharp corner.
            const Vec2 taper = (edge->to - edge->from) * std::min(0.5, 0.5 * width / length);
            batch_->add(piece,
                        quad(edge->from, edge->to, edge->to + inward * width - taper,
                             edge->from + inward * width + taper),
                        {.tint = lit > 0 ? kLightEdge : kDarkEdge,
                         .opacity = std::abs(lit) * piece.opacity});
        }
    }
}

void ShardPainter::paint_face(const Frame::Piece& piece, Rgba tint) const {
    Paint paint = lighting_.face_paint(piece);
    paint.tint = tint;
    batch_->add(piece, piece.shape->mesh.corners, paint);
    paint_edges(piece);
    if (piece.damage) {
        paint_cracks(*batch_, *frame_, piece, lighting_.toward_lamp());
    }
}

}  // namespace shatterbox
