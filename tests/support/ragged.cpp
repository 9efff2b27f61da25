#include "support/ragged.hpp"

#include <array>

#include "fracture/crack_mask.hpp"
#include "support/masks.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

/// 1 within a disc in the middle, and fading to 0 at the picture's sides.
double tone_at(Vec2 point, int side) {
    return std::clamp(1.4 - 2.8 * glm::distance(point / Vec2(side), Vec2(0.5)), 0.0, 1.0);
}

template <class Inside>
Image painted_where(int side, Inside inside) {
    return painted(Pixel(side), mask_where(Pixel(side), inside));
}

Image with_lines(int side, const std::vector<Polyline>& lines, RunMask mask = {}) {
    const RunMask drawn = crack_mask(lines, {{0, 0}, Pixel(side)});
    mask.insert(mask.end(), drawn.begin(), drawn.end());
    return painted(Pixel(side), union_of(mask));
}

/// Strands that never meet, so that each is a shard.
Image combed_image(int side) {
    return painted_where(side, [side](Vec2 p) {
        return std::fmod(p.x + 0.4 * p.y + 0.05 * side * (1 + std::sin(9 * p.y / side)), 7) < 2.5;
    });
}

Image dither_image(int side) {
    std::vector<double> errors(side + 1);  // Half goes to the right, and half down.
    return painted_where(side, [&](Vec2 p) {
        const int x = pixel_at(p).x;
        const double wanted = tone_at(p, side) + errors[x];
        errors[x] = (wanted - std::round(wanted)) / 2;
        errors[x + 1] += errors[x];
        return wanted >= 0.5;
    });
}

Image halftone_image(int side) {
    constexpr double kPitch = 10;
    return painted_where(side, [side](Vec2 p) {
        return glm::length(glm::fract(p / kPitch) - 0.5) < 0.72 * std::sqrt(tone_at(p, side));
    });
}

/// Near the density at which specks first join up, where they are at their most tangled.
Image noise_image(int side) {
    Random random(1);
    return painted_where(side, [&](Vec2) { return random.between(0, 1) < 0.42; });
}

}  // namespace

Image hair_image(int side) {
    Random random(1);
    const Vec2 middle(side / 2.0);
    std::vector<Polyline> strands;
    for (int i = 0; i < side * 2 / 3; ++i) {
        const double angle = random.between(0, 2 * kPi);
        const double curl = random.between(-1.2, 1.2);
        Polyline& strand = strands.emplace_back();
        for (int step = 0; step <= 14; ++step) {
            const double radius = 0.19 + 0.02 * step;
            strand.push_back(middle + direction(angle + curl * radius) * (radius * side));
        }
    }
    return with_lines(side, strands, mask_where(Pixel(side), [&](Vec2 p) {
                          return glm::distance(p, middle) < 0.2 * side;
                      }));
}

Image text_image(int side, int letter) {
    Random random(1);
    const Vec2 size(0.6 * (letter - 1), letter - 1);
    std::vector<Polyline> letters;
    for (int y = 2; y + letter < side; y += 2 * letter) {
        for (int x = 2; x + letter < side; x += letter) {
            if (random.below(6) > 0) {
                Polyline& strokes = letters.emplace_back();
                for (int i = 0; i < 4; ++i) {
                    strokes.push_back(centre_of({x, y}) +
                                      size * Vec2(random.below(2), i % 3 / 2.0));
                }
            }
        }
    }
    return with_lines(side, letters);
}

std::span<const RaggedKind> ragged_kinds() {
    static constexpr auto kKinds = std::to_array<RaggedKind>({
        {"hair", hair_image},
        {"combed hair", combed_image},
        {"dither", dither_image},
        {"halftone", halftone_image},
        {"noise", noise_image},
        {"small text", [](int side) { return text_image(side, 9); }},
    });
    return kKinds;
}

}  // namespace shatterbox
