#pragma once

#include "image/image.hpp"

namespace shatterbox {

/// Stretches or shrinks the whole image to `size`, smoothly.
Image resampled(const Image& image, Pixel size);

/// Lays `upper` over `lower` with its top left at `corner`. What lies outside is left out.
void lay_over(Image& lower, const Image& upper, Pixel corner);

}  // namespace shatterbox
