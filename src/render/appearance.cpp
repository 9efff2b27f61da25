#include "render/appearance.hpp"

#include <algorithm>

#include "fracture/random.hpp"

namespace shatterbox {
namespace {

// Ticks from letting go.
constexpr double kSolidifyingTicks = 5;
constexpr double kCrackFadingTicks = 12;
constexpr double kCoolingTicks = 90;
constexpr double kFlaringTicks = 4;

constexpr double kFacetTilt = 0.085;      ///< Radians.
constexpr double kDeepestChunk = 1.1;     ///< Of its width, for a shard of an extruded picture.
constexpr double kPaneThickness = 0.045;  ///< Metres, as are the next four.
constexpr double kSettling = 0.011;       ///< By which a cracked, opaque facet is out of place.
constexpr double kBendEdgeOn = 0.18;
constexpr double kPrismOfShard = 0.06;
constexpr double kPrismOfFacet = 0.016;
constexpr double kPaneBend = 0.011;         ///< Of the way from a point to the foot of the eye.
constexpr double kClarityInPlay = 0.7;      ///< What is still in play keeps more of its colour.
constexpr double kClarityWhenLying = 0.35;  ///< Or glass would take on the dark of the floor.
/// Glowing cracks scorch their facets, or they could not outshine a pale picture.
constexpr Rgba kSoot{26, 20, 18, 255};
constexpr double kSootWhileCracking = 0.42;
constexpr double kSootInFlight = 0.14;

/// From 0 while it is part of its picture, to 1 that long after it has let go.
double share_since_break(const Frame::Piece& piece, double ticks) {
    if (piece.is_whole || piece.is_slab) {
        return piece.in_plane ? 0 : 1;
    }
    if (piece.front && piece.front->of_shard) {
        return 1;
    }
    return piece.is_waiting ? 0 : std::min(1.0, piece.ticks_since_break.value_or(ticks) / ticks);
}

/// From 0 until the cracks reach it, to 1 once they have passed it.
double share_cracked(const Frame::Piece& piece, const Frame& frame) {
    if (piece.is_whole || piece.is_slab) {
        return 0;
    }
    if (!piece.is_waiting || !piece.front) {
        return 1;
    }
    const double lead =
        piece.front->lead(piece.shape->moments.centroid, crack_time(frame, piece.front->start));
    return glm::smoothstep(0.06, 0.3, lead);
}

void set_depth(Appearance& shown, const Optics& optics) {
    const double loosened = shown.loosened;
    const Frame::Piece& piece = *shown.piece;
    shown.thickness = piece.thickness * (piece.is_slab ? 1 : loosened);
    if (shown.object->picture->is_clear()) {
        shown.thickness = std::lerp(
            kPaneThickness, piece.thickness > 0 ? piece.thickness : kPaneThickness, loosened);
    }
    if (optics.extrude > 0) {
        const double width = shown.edges->width * shown.object->metres_per_pixel;
        shown.thickness =
            std::lerp(optics.extrude, std::min(optics.extrude, kDeepestChunk * width), loosened);
    }
    // It grows about its middle, which keeps its face in place as it lets go.
    if (!piece.in_plane) {
        shown.face.origin +=
            (shown.normal - Vec3(0, 0, 1)) * ((shown.thickness - piece.thickness) / 2);
    }
}

void set_glass(Appearance& shown, const Look& look, double cracked) {
    const double loosened = shown.loosened;
    const Frame::Piece& piece = *shown.piece;
    const Vec2 way = direction(Random(piece.shape->moments.area).between(0, 2 * kPi)) *
                     Random(piece.shape->box.min.x + piece.shape->box.max.y).between(0.3, 1);
    const Vec3 wedge =
        glm::normalize(piece.face.x_axis) * way.x + glm::normalize(piece.face.y_axis) * way.y;
    shown.warp = look.glint ? wedge * kFacetTilt * cracked : Vec3(0);
    if (shown.object->picture->is_clear()) {
        shown.clarity = 1;
    } else if (look.refraction && piece.thickness > 0) {
        const double lying = std::pow(std::max(0.0, shown.normal.y), 2);
        shown.clarity =
            shown.object->material->bulk.clarity * loosened *
            (piece.in_plane ? kClarityInPlay : std::lerp(1.0, kClarityWhenLying, lying));
    }
    shown.prism = Vec2(shown.normal) * kBendEdgeOn +
                  Vec2(wedge) * std::lerp(kPrismOfFacet * cracked, kPrismOfShard, loosened);
}

void set_edges(Appearance& shown, const DrawOptions& options) {
    const Frame::Piece& piece = *shown.piece;
    const Look& look = options.look;
    const bool is_clear = shown.object->picture->is_clear();
    const double age = piece.is_waiting || piece.is_slab
                           ? 0
                           : piece.ticks_since_break.value_or(piece.is_whole ? 0 : kCoolingTicks);
    // What has moved off has gaps for cracks. In the plane it may have stayed beside its
    // neighbours.
    const double fresh = piece.is_pinned ? 1 : std::max(0.0, 1 - age / kCrackFadingTicks);
    const double lasting = piece.in_plane ? 0.5 : 0;
    if (look.lit_edges || is_clear) {
        shown.cracks = std::lerp(lasting, 1.0, fresh);
        shown.crushed = fresh;
        shown.bevel = std::max(shown.solidity, shown.loosened);
    } else if (look.flash && !piece.is_slab) {
        shown.cracks = std::max(0.0, 1 - age / kCrackFadingTicks);
    }
    if (options.optics.glow) {
        // It dulls quickly at first, and its embers linger.
        shown.glow =
            std::max(0.0, 1 - age / kCoolingTicks) * (0.62 + 0.38 * std::exp(-age / kFlaringTicks));
    }
}

}  // namespace

Vec2 Appearance::bend_at(Vec2 pixel, const Viewpoint& viewpoint) const {
    const Vec2 foot = viewpoint.view().world_to_gl()(Vec2(viewpoint.lens().space().eye));
    // A shard is also a weak lens.
    return (foot - pixel) * (object->picture->is_clear() ? kPaneBend : 0) +
           (viewpoint.pixel_of(middle) - pixel) * (loosened * prism.x * 1.2) +
           prism * viewpoint.pixels_per_metre_at(middle);
}

Appearance appearance_of(const Frame::Piece& piece, const Frame& frame, const Viewpoint& viewpoint,
                         const DrawOptions& options, EdgeCache& edges) {
    const Frame::Object& object = frame.objects[piece.object];
    const Look& look = options.look;
    const bool is_clear = object.picture->is_clear();
    const bool is_extruded = options.optics.extrude > 0;
    const double loosened = share_since_break(piece, kSolidifyingTicks);
    const bool has_outlines =
        is_extruded || (loosened > 0 && (piece.thickness > 0 || look.lit_edges));
    Appearance shown{.piece = &piece,
                     .object = &object,
                     .edges = &edges.edges_of(piece, *object.picture, has_outlines),
                     .face = piece.face,
                     .opacity = piece.opacity,
                     .loosened = loosened};
    const Vec2 centroid = piece.shape->moments.centroid;
    shown.normal = glm::normalize(glm::cross(piece.face.x_axis, piece.face.y_axis));
    // The frame has the face that the usual eye sees, and a camera may be on the other side.
    if (glm::dot(shown.normal, viewpoint.lens().space().eye - piece.face(centroid)) < 0) {
        shown.normal = -shown.normal;
    }
    set_depth(shown, options.optics);
    if (!piece.in_plane &&
        glm::dot(shown.normal, viewpoint.eye() - shown.face(centroid)) < -shown.thickness / 2) {
        shown.face.origin -= shown.normal * shown.thickness;
        shown.normal = -shown.normal;
    }
    shown.middle = shown.face(centroid);

    // A shard with no depth stays a flat picture in the plane, and only its edges are lit.
    const bool is_flat = piece.in_plane && piece.thickness == 0 && !is_clear;
    const double cracked = is_flat ? 0 : share_cracked(piece, frame);
    shown.solidity = is_extruded ? 1 : loosened * (is_flat ? 0 : 1);
    if (frame.sheen || is_clear || look.glint) {
        shown.shine = frame.sheen || is_clear ? 1 : std::max(shown.solidity, cracked);
    }
    // Most of what shows of glass is light that has come through it, which no shadow dims.
    shown.shade = look.shadows && !is_glass(object) ? std::max(shown.solidity, cracked) : 0;
    set_glass(shown, look, cracked);
    set_edges(shown, options);
    if (options.optics.glow && !is_glass(object)) {
        shown.tint = kSoot;
        shown.tint.a = channel_level(share_cracked(piece, frame) *
                                     std::lerp(kSootWhileCracking, kSootInFlight, loosened));
    }
    if (look.lit_edges && !is_glass(object) && !object.picture->shows_its_pixels()) {
        shown.face.origin += shown.warp * (kSettling / kFacetTilt);
    }
    return shown;
}

}  // namespace shatterbox
