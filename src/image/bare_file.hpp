#pragma once

#include <string>
#include <string_view>

#include "image/image.hpp"

namespace shatterbox {

/// A PNG or a JPEG that holds the image's pixels and nothing else. `jpeg` is the file that they
/// came from, if it was a JPEG. The pixels stay exact, except those of a large photo that was
/// turned, cropped or converted as it was read: it is compressed once more, and is exact from then
/// on.
std::string bare_file_of(const Image& image, std::string_view jpeg);

}  // namespace shatterbox
