#include "image/orientation.hpp"

#include <libexif/exif-data.h>

#include <algorithm>
#include <memory>
#include <string>

#include "image/decoding.hpp"

namespace shatterbox {

int exif_orientation(std::string_view exif) {
    constexpr std::string_view kPrefix("Exif\0\0", 6);
    constexpr std::size_t kMaxBytes = 0xfffe;  // libexif reads no further.
    if (exif.empty()) {
        return kStoredUpright;
    }
    std::string block(exif.starts_with(kPrefix) ? "" : kPrefix);
    block += exif.substr(0, kMaxBytes);
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(exif_data_new(),
                                                                     exif_data_unref);
    if (!data) {
        throw std::bad_alloc();
    }
    exif_data_unset_option(data.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(data.get(), unsigned_data(block), static_cast<unsigned>(block.size()));
    const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    const ExifByteOrder order = exif_data_get_byte_order(data.get());
    if (entry != nullptr && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2) {
        return exif_get_short(entry->data, order);
    }
    if (entry != nullptr && entry->format == EXIF_FORMAT_LONG && entry->size >= 4) {
        return static_cast<int>(exif_get_long(entry->data, order));
    }
    return kStoredUpright;
}

UprightImage::UprightImage(Pixel stored_size, int orientation) {
    const bool transposed = orientation >= 5 && orientation <= 8;
    const bool from_right =
        orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
    const bool from_bottom =
        orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8;
    const Pixel size = transposed ? Pixel(stored_size.y, stored_size.x) : stored_size;
    image_ = Image(size);
    origin_ = (from_right ? size.x - 1 : 0) + (from_bottom ? (size.y - 1) * size.x : 0);
    x_step_ = from_right ? -1 : 1;
    y_step_ = from_bottom ? -size.x : size.x;
    if (transposed) {
        std::swap(x_step_, y_step_);
    }
}

void UprightImage::put(Pixel start, std::span<const Rgba> pixels) {
    const std::span<Rgba> seen = image_.pixels();
    std::ptrdiff_t at = origin_ + start.x * x_step_ + start.y * y_step_;
    if (x_step_ == 1) {
        std::ranges::copy(pixels, seen.begin() + at);
        return;
    }
    for (const Rgba pixel : pixels) {
        seen[at] = pixel;
        at += x_step_;
    }
}

Image turned_upright(Image stored, int orientation) {
    if (orientation == kStoredUpright) {
        return stored;
    }
    UprightImage upright(stored.size(), orientation);
    for (int y = 0; y < stored.size().y; ++y) {
        upright.put({0, y}, stored.row(y));
    }
    return std::move(upright).finish();
}

}  // namespace shatterbox
