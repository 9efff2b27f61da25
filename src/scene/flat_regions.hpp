#pragma once

#include "fracture/crack_map.hpp"
#include "image/image.hpp"

namespace shatterbox {

/// The picture's patches of one colour. Anti-aliasing and a JPEG's noise make none of their own.
CrackMap flat_regions(const Image& image, WorkMeter meter = {});

/// A picture with the same flat regions, in colours that say nothing of this one's.
Image with_plain_colours(const Image& image);

}  // namespace shatterbox
