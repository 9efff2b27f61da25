#pragma once

#include <vector>
#include "image/image.hpp"

namespace shatterbox {

// All of these give premultiplied pixels, so that filtering leaves no dark fringe.

/// Averaged over blocks, if that is needed to fit `max_side`.
Image texels_of(const Image& image, int max_side);
/// The same from a few pixels of each block, so its cost does not follow the picture's size.
Image sampled_texels(const Image& image, int max_side);
/// Those of texels_of, and then each half of the one before, down to one pixel.
std::vector<Image> mipmaps_of(const Image& image, int max_side);

}  // namespace shatterbox
