#include "render/haze.hpp"

#include <array>

#include "fracture/random.hpp"
#include "render/grain.hpp"

namespace shatterbox {
namespace {

constexpr double kHazeRadius =
    0.94;  ///< The rest is clear, so that no picture bleeds into the next.

Rgba grey(double level, double opacity) {
    return {channel_level(level), channel_level(level), channel_level(level),
            channel_level(opacity)};
}

/// From 1 at the centre to 0 at the radius.
double bump(Vec2 point) {
    return std::pow(std::max(0.0, 1 - length_squared(point) / (kHazeRadius * kHazeRadius)), 2);
}

/// Noise that other noise has dragged about, which makes wisps.
Rgba cloud_at(Vec2 point, int variant) {
    if (bump(point) == 0) {
        return {};
    }
    const Vec2 place = point * 0.2 + 0.23 * variant;
    const double swirl = fractal_noise(place + 0.5, 4, 1, 0);
    const double wisp = fractal_noise(place + Vec2(0.07, -0.05) * swirl, 5, 4, 0.6);
    const double density = bump(point) * std::max(0.0, 0.4 + 4.2 * wisp + 0.4 * bump(point));
    return grey(0.9 + 0.12 * point.y + 0.5 * wisp, 1 - std::exp(-1.3 * density));
}

/// A lump with a few flat faces, of which the upper left ones are lit.
Rgba chip_at(Vec2 point, int variant) {
    constexpr int kFaces = 6;
    Random random(variant);
    double out = 0;
    double lit = 0;
    for (int face = 0; face < kFaces; ++face) {
        const Vec2 way = direction(2 * kPi * (face + random.between(0, 0.7)) / kFaces);
        const double share = glm::dot(point * Vec2(1, 1.25), way) / random.between(0.45, 0.72);
        if (share > out) {
            out = share;
            lit = glm::dot(way, Vec2(-0.5, 0.86));
        }
    }
    return grey(out < 0.4 ? 0.85 : 0.66 + 0.36 * lit, bump(point) > 0 ? (1 - out) * 20 : 0);
}

Rgba haze_at(int cell, Vec2 point) {
    const auto is = [cell](Haze haze) { return cell == static_cast<int>(haze); };
    if (cell < kHazeVariants) {
        return cloud_at(point, cell);
    }
    if (is(Haze::Glow)) {
        return grey(1, std::pow(bump(point), 1.5));
    }
    if (is(Haze::Disc)) {
        return grey(1, (kHazeRadius - glm::length(point)) * 2.2);
    }
    if (is(Haze::Splinter)) {
        const double half = 0.8 * (1 - std::pow(std::abs(point.x) / kHazeRadius, 3)) *
                            (0.75 + 0.25 * std::sin(5 * point.x));
        return grey(point.y > 0.2 * point.x ? 1 : 0.6, (half - std::abs(point.y)) * 10);
    }
    return chip_at(point, cell);
}

}  // namespace

Image haze_image() {
    Image image(Pixel(kHazeVariants, 3) * kHazeSide);
    for (int y = 0; y < image.size().y; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            image.row(y)[x] =
                haze_at(y / kHazeSide * kHazeVariants + x / kHazeSide,
                        centre_of({x % kHazeSide, y % kHazeSide}) * (2.0 / kHazeSide) - 1.0);
        }
    }
    return image;
}

}  // namespace shatterbox
