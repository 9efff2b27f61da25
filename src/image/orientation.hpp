#pragma once

#include <span>
#include <string_view>

#include "image/image.hpp"

namespace shatterbox {

/// EXIF and TIFF number the eight ways to store a picture from 1 to 8.
constexpr int kStoredUpright = 1;

/// What a block of EXIF data says, with or without its "Exif" prefix. One that cannot be read says
/// upright.
int exif_orientation(std::string_view exif);

/// Takes pixels as the file stores them, and puts them where they are seen.
class UprightImage {
public:
    UprightImage(Pixel stored_size, int orientation);

    /// `pixels` are part of a stored row, from `start` on.
    void put(Pixel start, std::span<const Rgba> pixels);

    [[nodiscard]] Image finish() && { return std::move(image_); }

private:
    Image image_;
    std::ptrdiff_t origin_ = 0;  ///< The index that stored pixel (0, 0) gets.
    std::ptrdiff_t x_step_ = 0;
    std::ptrdiff_t y_step_ = 0;
};

Image turned_upright(Image stored, int orientation);

}  // namespace shatterbox
