#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "image/image.hpp"

namespace shatterbox {

constexpr int kMaxImageSide = 16384;
constexpr std::int64_t kMaxImagePixels = 150'000'000;

bool has_picture_extension(const std::string& name);

/// The first frame or page, upright. Throws an Error that starts with `name` if the bytes are not a
/// whole picture within the limits. Any thread may call it.
Image decode_image(std::string_view bytes, const std::string& name,
                   std::int64_t max_pixels = kMaxImagePixels);

/// Throws what decode_image would, if the start of a file already shows that it is too large or of
/// a kind that cannot be read.
void check_image_header(std::string_view first_bytes, const std::string& name);

/// How many pixels the start of a file says that it has, or 0 if it does not say.
std::int64_t stated_pixels(std::string_view first_bytes, const std::string& name);

enum class PngEffort : std::uint8_t { Small, Quick };

std::string encode_png(const Image& image, PngEffort effort = PngEffort::Small);

}  // namespace shatterbox
