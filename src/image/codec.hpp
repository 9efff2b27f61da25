#pragma once

#include <string>
#include <string_view>

#include "image/image.hpp"

namespace shatterbox {

constexpr int kMaxImageSide = 16384;

/// Throws an Error that starts with `name` if the bytes are not a whole picture.
Image decode_image(std::string_view bytes, const std::string& name);

enum class PngEffort : std::uint8_t { Small, Quick };

std::string encode_png(const Image& image, PngEffort effort = PngEffort::Small);

}  // namespace shatterbox
