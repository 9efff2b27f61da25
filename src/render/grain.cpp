#include "render/grain.hpp"

#include <glm/gtc/noise.hpp>

#include "image/image.hpp"

namespace shatterbox {

double fractal_noise(Vec2 point, int cells, int octaves, double fade) {
    double sum = 0;
    double weight = 1 - fade;
    for (int octave = 0; octave < octaves; ++octave, cells *= 2, weight *= fade) {
        const glm::vec2 period(static_cast<float>(cells));
        sum += weight * glm::perlin(glm::vec2(point + 0.37 * octave) * period, period);
    }
    return sum;
}

GlName make_grain_texture() {
    constexpr int kSide = 256;
    constexpr double kSteepness = 3.2;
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
            image.row(y)[x] = {channel_level(0.5 + kSteepness * (height(x, y) - height(x + 1, y))),
                               channel_level(0.5 + kSteepness * (height(x, y) - height(x, y + 1))),
                               channel_level(0.5 + 1.1 * height(x, y)),
                               channel_level(0.5 + 0.9 * smooth)};
        }
    }
    GlName texture = make_texture();
    bind_texture(texture.get(), 0);
    set_sampling(GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, kSide, kSide, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels().data());
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

}  // namespace shatterbox
