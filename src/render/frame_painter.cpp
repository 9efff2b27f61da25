#include "render/frame_painter.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace shatterbox {
namespace {

constexpr Vec2 kTowardLight{-0.55, 0.835};
constexpr double kEdgeWidth = 0.022;  ///< Metres.
constexpr double kMinEdgePixels = 1.1;
constexpr double kFlashTicks = 9;
constexpr std::uint8_t kRegionTint = 215;
constexpr double kMouldingWidth = 0.16;  ///< Metres.

std::array<Vec2, 6> quad(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return {a, b, c, a, c, d};
}

bool is_image_border(const Segment& edge, Vec2 size) {
    return (edge.from.x == edge.to.x && (edge.from.x == 0 || edge.from.x == size.x)) ||
           (edge.from.y == edge.to.y && (edge.from.y == 0 || edge.from.y == size.y));
}

/// A strip inside each broken edge, light where it faces the lamp and dark where it faces away. The
/// picture's own alpha hides the stretches that run through nothing.
void paint_edges(SpriteBatch& batch, const Frame::Object& object, const Frame::Piece& piece,
                 const DrawOptions& options) {
    const double flash = options.look.flash && piece.ticks_since_break
                             ? std::max(0.0, 1 - *piece.ticks_since_break / kFlashTicks)
                             : 0;
    if (piece.is_whole || (flash == 0 && !options.look.lit_edges)) {
        return;
    }
    const Affine& placement = piece.placement;
    const double metres_per_pixel = object.metres_per_pixel;
    const double screen_pixel = 1 / (batch.view().pixels_per_metre * metres_per_pixel);
    const double width =
        std::min(std::max(kEdgeWidth / metres_per_pixel, kMinEdgePixels * screen_pixel),
                 3 * screen_pixel) *
        (1 + 0.5 * flash);
    const Vec2 light = unit_or_zero(placement.unapply(placement.origin + kTowardLight));
    const double gloss = object.material->gloss;
    for (const Segment& edge : piece.shape->mesh.boundary) {
        const double length = glm::distance(edge.from, edge.to);
        if (length < screen_pixel || is_image_border(edge, Vec2(object.picture->size()))) {
            continue;
        }
        const Vec2 inward = perpendicular(edge.to - edge.from) / length;
        // Glass carries light to its far edges too.
        const double facing =
            options.look.lit_edges ? std::lerp(-glm::dot(inward, light), 1.0, 0.55 * gloss) : 0;
        const double lit = std::lerp(0.6 * facing, 1.0, flash);
        if (std::abs(lit) > 0.08) {
            // Narrowing toward the ends keeps the strip inside a sharp corner.
            const Vec2 taper = (edge.to - edge.from) * std::min(0.5, width / length);
            batch.add(piece.object,
                      quad(edge.from, edge.to, edge.to + inward * width - taper,
                           edge.from + inward * width + taper),
                      placement,
                      {.tint = lit > 0 ? Rgba{255, 252, 240, 255} : Rgba{8, 10, 22, 255},
                       .opacity = std::abs(lit)});
        }
    }
}

void paint_piece(SpriteBatch& batch, const Frame::Object& object, const Frame::Piece& piece,
                 const DrawOptions& options) {
    Paint paint{options.tint_regions ? distinct_colour(piece.id, kRegionTint) : Rgba()};
    if (options.look.glint) {
        paint.gloss = object.material->gloss;
        paint.glint_phase = glm::fract(angle_of(piece.placement.x_axis) / kPi * 2);
    }
    batch.add(piece.object, piece.shape->mesh.corners, piece.placement, paint);
    paint_edges(batch, object, piece, options);
}

void paint_fragment(SpriteBatch& batch, const Frame::Fragment& fragment) {
    const FragmentLook& look = fragment.look;
    for (const int triangle : fragment.mesh->drawn[fragment.triangle]) {
        batch.add(fragment.object, fragment.mesh->picture.triangles.triangle(triangle),
                  fragment.placement, {look.tint, look.opacity, look.glow});
    }
}

/// A moulding around the outer outline of an anchored object. It is only a picture: nothing hits
/// it.
void paint_moulding(SpriteBatch& batch, const Frame::Object& object,
                    const Frame::Moulding& moulding) {
    struct Band {
        double from;
        double to;
        double slope;  ///< Positive faces outward.
    };
    constexpr std::array<Band, 3> kBands{{{-0.1, 0.25, -1}, {0.25, 0.75, 0}, {0.75, 1, 1}}};
    const Affine& placement = moulding.placement;
    const Vec2 size = Vec2(object.picture->size()) * object.metres_per_pixel;
    const double width =
        std::min(kMouldingWidth, 0.3 * std::min(size.x, size.y)) / object.metres_per_pixel;
    for (const Ring& outline : moulding.shape->collider.outlines) {
        const std::size_t count = signed_area(outline) > 0 ? outline.size() : 0;
        const auto outward = [&](std::size_t i) {
            return -perpendicular(unit_or_zero(outline[(i + 1) % count] - outline[i % count]));
        };
        const auto mitre = [&](std::size_t i, double share) {
            const Vec2 sum = outward(i) + outward(i + count - 1);
            return placement(outline[i % count] +
                             sum * (2 * width * share / std::max(0.5, length_squared(sum))));
        };
        for (std::size_t i = 0; i < count; ++i) {
            const double facing =
                glm::dot(unit_or_zero(placement(outward(i)) - placement.origin), kTowardLight);
            for (const Band& band : kBands) {
                const auto shade = [&](double level) {
                    return static_cast<std::uint8_t>(level * (0.68 + 0.3 * facing * band.slope));
                };
                batch.add_plain(quad(mitre(i, band.from), mitre(i + 1, band.from),
                                     mitre(i + 1, band.to), mitre(i, band.to)),
                                {{shade(240), shade(184), shade(98), 255}});
            }
        }
    }
}

}  // namespace

Rgba distinct_colour(int number, std::uint8_t alpha) {
    const auto channel = [&](double third) {
        return static_cast<std::uint8_t>(
            165 + 90 * std::cos(2 * kPi * (number * std::numbers::phi + third / 3)));
    };
    return {channel(0), channel(1), channel(2), alpha};
}

void paint_frame(SpriteBatch& batch, const Frame& frame, const DrawOptions& options) {
    for (const Frame::Piece& piece : frame.pieces) {
        paint_piece(batch, frame.objects[piece.object], piece, options);
    }
    for (const Frame::Dust& dust : frame.dust) {
        batch.add(dust.object, dust.shape->mesh.corners, dust.placement, {.opacity = dust.opacity});
    }
    for (const Frame::Fragment& fragment : frame.fragments) {
        paint_fragment(batch, fragment);
    }
    for (const Frame::Moulding& moulding : frame.mouldings) {
        paint_moulding(batch, frame.objects[moulding.object], moulding);
    }
}

}  // namespace shatterbox
