#include "render/haze.hpp"

#include <array>

#include "fracture/random.hpp"

namespace shatterbox {
namespace {

struct Lump {
    Vec2 centre{};
    double radius = 0;
};

/// From 1 at the centre to 0 at the radius.
double bump(Vec2 offset, double radius) {
    return std::pow(std::max(0.0, 1 - length_squared(offset) / (radius * radius)), 2);
}

}  // namespace

Image haze_image() {
    Random random(7);
    std::array<Lump, 26> lumps{};
    for (Lump& lump : lumps) {
        const double out = random.between(0.05, 0.68);
        lump = {direction(random.between(0, 2 * kPi)) * out,
                (0.96 - out) * random.between(0.55, 0.95)};
    }
    const auto density = [&](Vec2 point) {
        double sum = 0;
        for (const Lump& lump : lumps) {
            sum += bump(point - lump.centre, lump.radius);
        }
        return 1 - std::exp(-0.6 * sum);
    };
    Image image({2 * kHazeSide, kHazeSide});
    for (int y = 0; y < kHazeSide; ++y) {
        for (int x = 0; x < kHazeSide; ++x) {
            const Vec2 point = centre_of({x, y}) * (2.0 / kHazeSide) - 1.0;
            const std::uint8_t lit =
                channel_level(0.85 + 1.1 * (density(point) - density(point + Vec2(0.03, 0.09))));
            image.row(y)[x] = {lit, lit, lit, channel_level(density(point))};
            image.row(y)[kHazeSide + x] = {255, 255, 255,
                                           channel_level(std::pow(bump(point, 0.96), 1.5))};
        }
    }
    return image;
}

}  // namespace shatterbox
