#pragma once

#include <vector>
#include "image/image.hpp"

namespace shatterbox {

/// The texels, and then each half of the one before, down to one pixel. Mesa would compile a shader
/// for glGenerateMipmap in every process, which takes a tenth of a second.
std::vector<Image> mipmaps_of(Image texels);

// These fill the texture that is bound. They return false if the GPU has no room for it.

/// Without `texels`, it only makes room.
bool define_level(std::size_t level, Pixel size, const Rgba* texels);
bool define_mipmaps(Image texels);

}  // namespace shatterbox
