#pragma once

#include <vector>
#include "image/image.hpp"

namespace shatterbox {

/// The first level is `texels`, and each later one is half of the one before, down to one pixel.
/// They are made here because glGenerateMipmap costs Mesa a tenth of a second of compiling.
std::vector<Image> mipmaps_of(Image texels);

// The next two functions fill the bound texture, and return false if the GPU has no room for it.

/// Without `texels`, the level is only given its room.
bool define_level(std::size_t level, Pixel size, const Rgba* texels);
bool define_mipmaps(const Image& texels);

}  // namespace shatterbox
