#include "render/texels.hpp"
#include <glm/vec4.hpp>

namespace shatterbox {
namespace {

using Sum = glm::vec<4, int>;

Rgba mean_of(Sum sum, int weight) {
    const glm::vec<4, std::uint8_t> mean((sum + weight / 2) / weight);
    return {mean.x, mean.y, mean.z, mean.w};
}

Sum premultiplied(Rgba pixel) {
    return Sum(pixel.r, pixel.g, pixel.b, 255) * int{pixel.a};
}

/// The mean of up to `samples` by `samples` pixels of each block.
Image shrunk(const Image& image, int max_side, int samples) {
    const int block = (std::max(image.size().x, image.size().y) + max_side - 1) / max_side;
    Image texels((image.size() + block - 1) / block);
    if (block == 1) {
        std::ranges::transform(image.pixels(), texels.pixels().begin(),
                               [](Rgba pixel) { return mean_of(premultiplied(pixel), 255); });
        return texels;
    }
    const int stride = (block + samples - 1) / samples;
    for (int y = 0; y < texels.size().y; ++y) {
        for (int x = 0; x < texels.size().x; ++x) {
            const Pixel end = glm::min(Pixel(x + 1, y + 1) * block, image.size());
            Sum sum(0);
            int weight = 0;
            for (int row = y * block; row < end.y; row += stride) {
                for (int column = x * block; column < end.x; column += stride, weight += 255) {
                    sum += premultiplied(image.row(row)[column]);
                }
            }
            texels.row(y)[x] = mean_of(sum, std::max(weight, 1));
        }
    }
    return texels;
}

}  // namespace

Image texels_of(const Image& image, int max_side) {
    constexpr int kMostSamples = 128;  // The sum of more would not fit an int.
    return shrunk(image, max_side, kMostSamples);
}

Image sampled_texels(const Image& image, int max_side) {
    return shrunk(image, max_side, 2);
}

}  // namespace shatterbox
