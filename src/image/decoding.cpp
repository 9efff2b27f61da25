#include "image/decoding.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "image/codec.hpp"

namespace shatterbox {

Pixel SizeLimit::check(std::int64_t width, std::int64_t height) const {
    if (width <= 0 || height <= 0) {
        throw Damaged(fmt::format("its size is {}x{}", width, height));
    }
    if (width > kMaxImageSide || height > kMaxImageSide || width * height > max_pixels_) {
        throw TooLarge(
            fmt::format(
                "it is {}x{} pixels, and the limit is {} a side and {:g} megapixels; scale it down",
                width, height, kMaxImageSide, static_cast<double>(max_pixels_) / 1e6),
            std::min<std::int64_t>(width, kMaxImageSide) *
                std::min<std::int64_t>(height, kMaxImageSide));
    }
    return {width, height};
}

Rgba unpremultiplied(Rgba colour) {
    if (colour.a == 0 || colour.a == 255) {
        return colour;
    }
    const auto restored = [&](std::uint8_t level) {
        return to_level(std::min(level, colour.a), colour.a);
    };
    return {restored(colour.r), restored(colour.g), restored(colour.b), colour.a};
}

bool fill_unused_alpha(Image& image) {
    if (std::ranges::any_of(image.pixels(), [](Rgba pixel) { return pixel.a != 0; })) {
        return false;
    }
    for (Rgba& pixel : image.pixels()) {
        pixel.a = 255;
    }
    return true;
}

}  // namespace shatterbox
