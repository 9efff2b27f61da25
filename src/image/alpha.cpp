#include "image/alpha.hpp"

namespace shatterbox {

void straighten_alpha(Image& image) {
    for (Rgba& pixel : image.pixels()) {
        pixel.a = std::max({pixel.a, pixel.r, pixel.g, pixel.b});
        pixel = unpremultiplied(pixel);
    }
}

void bleed_colours(Image& image) {
    constexpr int kReach = 8;  // Steps along the axes.
    const std::span<Rgba> pixels = image.pixels();
    const int width = image.size().x;
    // A sweep from each end brings every pixel the colour of the nearest that is visible.
    std::vector<std::uint8_t> steps(pixels.size());
    std::ranges::transform(pixels, steps.begin(),
                           [](Rgba pixel) { return pixel.a > 0 ? 0 : kReach + 1; });
    const auto pass = [&](std::size_t from, std::size_t to) {
        if (steps[from] + 1 < steps[to]) {
            steps[to] = steps[from] + 1;
            pixels[to] = {pixels[from].r, pixels[from].g, pixels[from].b, 0};
        }
    };
    for (const int way : {1, -1}) {
        std::size_t at = way > 0 ? 0 : pixels.size() - 1;
        for (int y = 0; y < image.size().y; ++y) {
            for (int x = 0; x < width; ++x, at += way) {
                pass(x > 0 ? at - way : at, at);
                pass(y > 0 ? at - way * width : at, at);
            }
        }
    }
}

bool clear_unseen(Image& image, int kept_alpha) {
    constexpr int kLeastSeenAlpha = 6;  // Less changes what is behind it by under 2%.
    const auto is_seen = [](Rgba pixel) { return pixel.a >= kLeastSeenAlpha; };
    const auto is_on_an_edge = [&](int x, int y) {
        const Pixel first = glm::max(Pixel(x, y) - 1, 0);
        const Pixel end = glm::min(Pixel(x, y) + 2, image.size());
        for (int row = first.y; row < end.y; ++row) {
            if (std::ranges::any_of(image.row(row).subspan(first.x, end.x - first.x), is_seen)) {
                return true;
            }
        }
        return false;
    };
    bool lost_alpha = false;
    for (int y = 0; y < image.size().y; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            if (Rgba& pixel = image.row(y)[x];
                pixel.a == 0 || (!is_seen(pixel) && !is_on_an_edge(x, y))) {
                const std::uint8_t alpha = pixel.a >= kept_alpha ? pixel.a : 0;
                lost_alpha = lost_alpha || alpha != pixel.a;
                pixel = {0, 0, 0, alpha};
            }
        }
    }
    return lost_alpha;
}

}  // namespace shatterbox
