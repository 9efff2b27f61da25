#if SHATTERBOX_HAS_EXIF
#include <libexif/exif-data.h>
#endif

#include "image/decoders/decoders.hpp"

namespace shatterbox {

void read_exif([[maybe_unused]] std::string_view exif, Picture& picture) {
#if SHATTERBOX_HAS_EXIF
    constexpr std::string_view kPrefix("Exif\0\0", 6);
    constexpr std::size_t kMaxBytes = 0xfffe;  // libexif reads no further.
    std::string block(exif.starts_with(kPrefix) ? "" : kPrefix);
    block += exif.substr(0, kMaxBytes);
    const Owned<ExifData, exif_data_unref> data(exif_data_new());
    refuse_if(!data, "there is not enough memory for it");
    exif_data_unset_option(data.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(data.get(), unsigned_data(block), static_cast<unsigned>(block.size()));
    const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    const ExifByteOrder order = exif_data_get_byte_order(data.get());
    if (entry != nullptr && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2) {
        picture.orientation = exif_get_short(entry->data, order);
    } else if (entry != nullptr && entry->format == EXIF_FORMAT_LONG && entry->size >= 4) {
        picture.orientation = static_cast<int>(exif_get_long(entry->data, order));
    }
#else
    picture.warnings.emplace_back("it may lie on its side, since this build lacks libexif");
#endif
}

Image turned_upright(Image stored, int orientation) {
    if (orientation < 2 || orientation > 8) {
        return stored;
    }
    const bool transposed = orientation >= 5;
    const bool from_right = orientation % 4 >= 2;
    const bool from_bottom = (orientation - 1) % 4 >= 2;
    const Pixel size = transposed ? Pixel(stored.size().y, stored.size().x) : stored.size();
    Image upright(size);
    for (int y = 0; y < stored.size().y; ++y) {
        for (int x = 0; x < stored.size().x; ++x) {
            const Pixel at = transposed ? Pixel(y, x) : Pixel(x, y);
            const std::span<Rgba> row = upright.row(from_bottom ? size.y - 1 - at.y : at.y);
            row[from_right ? size.x - 1 - at.x : at.x] = stored.row(y)[x];
        }
    }
    return upright;
}

}  // namespace shatterbox
