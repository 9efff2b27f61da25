#include <fmt/core.h>
#include <png.h>

#include "image/codec.hpp"
#include "platform/error.hpp"

namespace shatterbox {

std::string encode_png(const Image& image, PngEffort effort) {
    png_image header{};
    header.version = PNG_IMAGE_VERSION;
    header.width = image.size().x;
    header.height = image.size().y;
    header.format = PNG_FORMAT_RGBA;
    header.flags = effort == PngEffort::Quick ? PNG_IMAGE_FLAG_FAST : 0;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&header, bytes.data(), &size, 0, image.pixels().data(), 0,
                                  nullptr) == 0) {
        throw Error(fmt::format("cannot encode a PNG: {}", &header.message[0]));
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace shatterbox
