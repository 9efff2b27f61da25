#include "render/grain.hpp"

#include "fracture/random.hpp"
#include "render/mipmaps.hpp"

namespace shatterbox {
namespace {

/// From -1 to 1 on each axis.
Vec2 random_of(Pixel cell, int cells) {
    const std::uint64_t bits =
        hash_combine(cells, (cell.y + cells) % cells * cells + (cell.x + cells) % cells);
    return Vec2(bits & 0xffffU, (bits >> 16U) & 0xffffU) / 32768.0 - 1.0;
}

/// Perlin's noise. glm's is ten times slower, which would show in the time that a short clip takes.
double gradient_noise(Vec2 point, int cells) {
    const Vec2 place = glm::fract(point) * static_cast<double>(cells);
    const Pixel cell(place);
    const Vec2 within = place - Vec2(cell);
    const Vec2 ease = within * within * (3.0 - 2.0 * within);
    const auto ramp = [&](Pixel corner) {
        return glm::dot(random_of(cell + corner, cells), within - Vec2(corner));
    };
    return 1.8 * glm::mix(glm::mix(ramp({0, 0}), ramp({1, 0}), ease.x),
                          glm::mix(ramp({0, 1}), ramp({1, 1}), ease.x), ease.y);
}

/// The slope of a surface of flat facets, as a chisel leaves. It repeats at whole numbers.
Vec2 facet_slope(Vec2 point, int cells) {
    const Vec2 place = glm::fract(point) * static_cast<double>(cells);
    double least = std::numeric_limits<double>::infinity();
    Vec2 slope(0);
    for (int i = 0; i < 4; ++i) {
        const Pixel cell = pixel_at(place - 0.5) + Pixel(i % 2, i / 2);
        const Vec2 random = random_of(cell, cells);
        if (const double distance = length_squared(centre_of(cell) + 0.33 * random - place);
            distance < least) {
            least = distance;
            slope = glm::fract(random * 37.0) * 2.0 - 1.0;
        }
    }
    return slope;
}

}  // namespace

double fractal_noise(Vec2 point, int cells, int octaves, double fade) {
    double sum = 0;
    double weight = 1 - fade;
    for (int octave = 0; octave < octaves; ++octave, cells *= 2, weight *= fade) {
        sum += weight * gradient_noise(point + 0.37 * octave, cells);
    }
    return sum;
}

GlName make_grain_texture() {
    constexpr int kSide = 256;
    constexpr double kSteepness = 2.4;
    std::vector<double> heights;
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            heights.push_back(fractal_noise(centre_of({x, y}) / double{kSide}, 5, 5, 0.62));
        }
    }
    const auto height = [&](int x, int y) { return heights[y % kSide * kSide + x % kSide]; };
    Image image({kSide, kSide});
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            const double smooth =
                fractal_noise(centre_of({y, x}) / double{kSide} + 0.21, 4, 2, 0.4);
            const Vec2 dragged =
                centre_of({x, y}) / double{kSide} + 0.09 * Vec2(height(x, y), smooth);
            const Vec2 speckle = random_of({x, y}, kSide);
            const Vec2 slope =
                kSteepness *
                    Vec2(height(x, y) - height(x + 1, y), height(x, y) - height(x, y + 1)) +
                0.17 * facet_slope(dragged, 9) + 0.1 * facet_slope(dragged, 26) + 0.07 * speckle;
            image.row(y)[x] = {
                channel_level(0.5 + slope.x), channel_level(0.5 + slope.y),
                channel_level(0.5 + 1.1 * height(x, y) + 0.16 * speckle.x * speckle.y),
                channel_level(0.5 + 0.9 * smooth)};
        }
    }
    GlName texture = make_texture();
    bind_texture(texture.get(), 0);
    set_sampling(GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT);
    define_mipmaps(image);
    return texture;
}

}  // namespace shatterbox
