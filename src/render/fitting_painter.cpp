#include "render/fitting_painter.hpp"

#include <algorithm>
#include <array>

namespace shatterbox {
namespace {

constexpr double kMouldingWidth = 0.16;  ///< Metres.

void paint_flame(SpriteBatch& batch, const Frame::Flame& flame) {
    const double left = 1 - flame.spent;
    const double size = 0.16 + 0.3 * std::sqrt(flame.spent) * left * 2;
    batch.add_haze(
        Haze::Glow,
        Affine::placing({}, {size, 1.6 * size}, 0, flame.at + Vec2(0, 0.3 * flame.spent)),
        {{255, channel_level(0.25 + 0.5 * left * left), channel_level(0.2 * left * left), 255},
         0.75 * left,
         0.8});
}

/// A moulding around the outer outline of an anchored object. It is only a picture: nothing hits
/// it.
void paint_moulding(SpriteBatch& batch, const Frame::Object& object, const Frame::Held& moulding,
                    Vec2 toward_lamp) {
    struct Strip {
        double from;
        double to;
        double slope;  ///< Positive faces outward.
    };
    constexpr std::array<Strip, 3> kStrips{{{-0.1, 0.25, -1}, {0.25, 0.75, 0}, {0.75, 1, 1}}};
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
                glm::dot(unit_or_zero(placement(outward(i)) - placement.origin), toward_lamp);
            for (const Strip& strip : kStrips) {
                const auto shade = [&](double level) {
                    return static_cast<std::uint8_t>(level * (0.68 + 0.3 * facing * strip.slope));
                };
                batch.add_plain(quad(mitre(i, strip.from), mitre(i + 1, strip.from),
                                     mitre(i + 1, strip.to), mitre(i, strip.to)),
                                {{shade(240), shade(184), shade(98), 255}});
            }
        }
    }
}

}  // namespace

void paint_fittings(SpriteBatch& batch, const Frame& frame, Vec3 toward_lamp) {
    batch.set_band(Band::Plane);
    for (const Frame::Flame& flame : frame.flames) {
        paint_flame(batch, flame);
    }
    for (const Frame::Held& moulding : frame.mouldings) {
        paint_moulding(batch, frame.objects[moulding.object], moulding,
                       unit_or_zero(Vec2(toward_lamp)));
    }
    batch.set_band(Band::Front);
}

}  // namespace shatterbox
