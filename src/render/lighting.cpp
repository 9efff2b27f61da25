#include "render/lighting.hpp"

#include <algorithm>

#include "fracture/random.hpp"

namespace shatterbox {
namespace {

constexpr double kSolidifyingTicks = 6;
constexpr double kDiffuse = 0.4;  ///< The change of light from facing the lamp to being edge-on.
constexpr double kLampTint = 0.55;
constexpr double kDimmingAtBack = 0.15;
/// The light from overhead on a face that is turned up. With it, what lies keeps its colour.
constexpr double kSkylight = 0.16;
/// Sides are most of what shows of a heap, and white ones would outshine its faces.
constexpr double kSideShadeWhenLying = 0.25;

constexpr double kLeastGloss = 0.22;
constexpr double kFlashWidth = 0.2;  ///< Radians of turn.
constexpr double kSheen = 0.3;
constexpr double kClarityInPlay = 0.7;  ///< So that what is still in play keeps more of its colour.
constexpr double kClarityWhenLying = 0.35;  ///< Or glass would take on the dark of the floor.
constexpr double kBend = 0.3;               ///< Metres, for a shard that is edge-on.
constexpr double kPrism = 0.11;             ///< Metres. No shard's faces are quite parallel.

/// From 0 for a face that is upright or turned down, to 1 for one that is turned up.
double lying(Vec3 normal) {
    return normal.y > 0 ? normal.y * normal.y : 0;
}

}  // namespace

double solidity_of(const Frame::Piece& piece) {
    if ((piece.is_whole || piece.is_slab) && piece.in_plane) {
        return 0;
    }
    return piece.cracks ? 0
                        : std::min(1.0, piece.ticks_since_break.value_or(kSolidifyingTicks) /
                                            kSolidifyingTicks);
}

Lighting::Lighting(const Frame& frame, const Look& look)
    : frame_(&frame),
      look_(look),
      space_(Space::of_arena(frame.arena)),
      lamp_(glm::normalize(frame.room->toward_lamp)) {}

Vec3 Lighting::normal_of(const Frame::Piece& piece) const {
    const Vec3 normal =
        glm::cross(glm::normalize(piece.face.x_axis), glm::normalize(piece.face.y_axis));
    const Vec3 to_eye = space_.eye - piece.face(piece.shape->moments.centroid);
    return glm::normalize(glm::dot(normal, to_eye) < 0 ? -normal : normal);
}

Vec3 Lighting::light_on(Vec3 normal, Vec3 point) const {
    const double level = 1 + kDiffuse * (std::max(-0.1, glm::dot(normal, lamp_)) - lamp_.z) +
                         kSkylight * lying(normal);
    const double behind = std::clamp(-point.z / space_.depth, 0.0, 1.0);
    return glm::mix(Vec3(1), frame_->room->lamp_colour, kLampTint * (1 - std::abs(normal.z))) *
           level * (1 - kDimmingAtBack * behind);
}

Vec3 Lighting::light_on_side(const Frame::Piece& piece, Vec3 outward, Vec3 point) const {
    // Light that has entered glass comes out at its edges, whichever way they face.
    const double clarity = frame_->objects[piece.object].material->bulk.clarity;
    return glm::mix(light_on(outward, point) * 1.12, Vec3(1), 0.7 * clarity) *
           (1 - kSideShadeWhenLying * lying(normal_of(piece)));
}

// The lamp is a long strip, so a shard that turns about any axis sweeps its reflection past the
// eye.
void Lighting::add_flash(Paint& paint, const Frame::Piece& piece, Vec3 normal) const {
    const Moments& moments = piece.shape->moments;
    const double gloss = frame_->objects[piece.object].material->gloss;
    const Vec3 across(unit_or_zero(Vec2(lamp_)), 0);
    const Vec2 way =
        unit_or_zero({glm::dot(piece.face.x_axis, across), glm::dot(piece.face.y_axis, across)});
    const double size = std::sqrt(moments.inertia / static_cast<double>(moments.area));
    if (piece.in_plane) {
        const double glint = look_.glint ? solidity_of(piece) : 0;
        paint.flash = kSheen * gloss * (frame_->sheen ? 1 : glint);
        paint.streak = 2 * std::sin(3 * angle_of(Vec2(piece.face.x_axis)));
        paint.streak_slope = way * (2.2 / size);
    } else if (look_.glint) {
        const Vec3 mirror =
            glm::normalize(lamp_ + glm::normalize(space_.eye - piece.face(moments.centroid)));
        paint.flash = std::max(kLeastGloss, 0.9 * std::sqrt(gloss)) * solidity_of(piece) *
                      std::pow(std::max(0.0, glm::dot(normal, mirror)), 3) * (1 - lying(normal));
        paint.streak = glm::dot(normal - mirror, across) / kFlashWidth;
        paint.streak_slope = way * (0.9 / size);
    }
    paint.streak -= glm::dot(paint.streak_slope, moments.centroid);
}

Paint Lighting::face_paint(const Frame::Piece& piece) const {
    const Vec3 normal = normal_of(piece);
    Paint paint{.opacity = piece.opacity};
    if (!piece.in_plane) {
        paint.light = light_on(normal, piece.face(piece.shape->moments.centroid));
    }
    add_flash(paint, piece, normal);
    if (look_.refraction && piece.thickness > 0) {
        const double scale = space_.depth / 2.7;  // The figures are for a room of that depth.
        const Vec2 wedge = direction(Random(piece.shape->moments.area).between(0, 2 * kPi));
        const Vec3 turned_wedge =
            glm::normalize(piece.face.x_axis * wedge.x + piece.face.y_axis * wedge.y);
        paint.clarity =
            frame_->objects[piece.object].material->bulk.clarity * solidity_of(piece) *
            (piece.in_plane ? kClarityInPlay : std::lerp(1.0, kClarityWhenLying, lying(normal)));
        paint.bend = (Vec2(normal) * kBend + Vec2(turned_wedge) * kPrism) * scale;
    }
    return paint;
}

}  // namespace shatterbox
