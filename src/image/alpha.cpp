#include "image/alpha.hpp"

#include <algorithm>

namespace shatterbox {

void straighten_alpha(Image& image) {
    for (Rgba& pixel : image.pixels()) {
        const int alpha = std::max({pixel.a, pixel.r, pixel.g, pixel.b});
        if (alpha > 0 && pixel.a < 255) {
            const auto straight = [alpha](int channel) {
                return static_cast<std::uint8_t>((channel * 255 + alpha / 2) / alpha);
            };
            pixel = {straight(pixel.r), straight(pixel.g), straight(pixel.b),
                     static_cast<std::uint8_t>(alpha)};
        }
    }
}

void bleed_colours(Image& image) {
    constexpr int kReach = 6;
    const std::span<Rgba> pixels = image.pixels();
    const auto fill = [](Rgba& to, Rgba from) {
        to = to == Rgba() ? Rgba{from.r, from.g, from.b, 0} : to;
    };
    // Each sweep reads ahead of where it writes, so a colour moves one pixel and no further.
    for (const std::size_t step : {std::size_t{1}, static_cast<std::size_t>(image.size().x)}) {
        for (int round = 0; round < kReach; ++round) {
            for (std::size_t i = step; i < pixels.size(); ++i) {
                fill(pixels[i - step], pixels[i]);
            }
            for (std::size_t i = pixels.size(); i-- > step;) {
                fill(pixels[i], pixels[i - step]);
            }
        }
    }
}

}  // namespace shatterbox
