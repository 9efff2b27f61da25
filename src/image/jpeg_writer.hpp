#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "image/image.hpp"

// What these write has no comment, thumbnail, profile or other marker of an application. Each gives
// nothing if libjpeg fails, or the build lacks it.
namespace shatterbox {

enum class JpegExtent : std::uint8_t {
    AsStated,
    WholeBlocks,  ///< The blocks at the right and the bottom show what they hold beyond the
                  ///< picture.
};

/// A file with only the other's DCT coefficients, so that nothing is lost.
std::optional<std::string> copy_jpeg_coefficients(std::string_view jpeg,
                                                  JpegExtent extent = JpegExtent::AsStated);

/// At a quality whose loss cannot be seen. Alpha is left out.
std::optional<std::string> encode_jpeg(const Image& image);

}  // namespace shatterbox
