#pragma once

#include "image/image.hpp"

namespace shatterbox {

// Both functions give premultiplied pixels, so that filtering leaves no dark fringe.

/// Averaged over blocks, if that is needed to fit `max_side`.
Image texels_of(const Image& image, int max_side);
/// The same from a few pixels of each block, so its cost does not follow the picture's size.
Image sampled_texels(const Image& image, int max_side);

}  // namespace shatterbox
