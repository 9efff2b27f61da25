#include <SDL_image.h>
#include <fmt/core.h>
#include <cstring>
#include <memory>
#include <sstream>
#include <string>
#include "image/byte_reader.hpp"
#include "image/decoders.hpp"

namespace shatterbox {

// The formats that SDL2_image reads right. It has no limits and may not notice an early end, so
// each is measured here first.
namespace {

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

Image load_with(SDL_Surface* (*loader)(SDL_RWops*), std::string_view bytes) {
    const std::unique_ptr<SDL_RWops, decltype(&SDL_RWclose)> stream(
        SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), SDL_RWclose);
    Surface surface(stream ? loader(stream.get()) : nullptr, SDL_FreeSurface);
    if (surface && surface->format->format != SDL_PIXELFORMAT_RGBA32) {
        surface.reset(SDL_ConvertSurfaceFormat(surface.get(), SDL_PIXELFORMAT_RGBA32, 0));
    }
    if (!surface) {
        throw Damaged(SDL_GetError());
    }
    Image image({surface->w, surface->h});
    const auto* row = static_cast<const std::byte*>(surface->pixels);
    for (int y = 0; y < surface->h; ++y, row += surface->pitch) {
        std::memcpy(image.row(y).data(), row, image.row(y).size_bytes());
    }
    return image;
}

void skip_qoi_pixels(ByteReader& reader, std::int64_t count) {
    constexpr int kRgb = 0xfe;  // And RGBA after it.
    constexpr int kFirstRun = 0xc0;
    constexpr int kFirstGreenStep = 0x80;
    for (; count > 0; --count) {
        if (const int code = reader.byte(); code >= kRgb) {
            reader.skip(3 + code - kRgb);
        } else if (code >= kFirstRun) {
            count -= code - kFirstRun;
        } else if (code >= kFirstGreenStep) {
            reader.skip(1);
        }
    }
}

}  // namespace

bool is_qoi(std::string_view bytes) {
    return bytes.starts_with("qoif");
}

Image decode_qoi(std::string_view bytes, SizeLimit limit) {
    constexpr std::string_view kEndMarker("\0\0\0\0\0\0\0\1", 8);
    ByteReader reader(bytes, 4);
    const std::uint32_t width = reader.big(4);
    const Pixel size = limit.check(width, reader.big(4));
    reader.skip(2);  // The channel count and the colour space.
    skip_qoi_pixels(reader, std::int64_t{size.x} * size.y);
    if (reader.take(kEndMarker.size()) != kEndMarker) {
        throw Damaged("its pixels do not end where they should");
    }
    return load_with(IMG_LoadQOI_RW, bytes);
}

bool is_xv(std::string_view bytes) {
    return bytes.starts_with("P7 332");
}

Image decode_xv(std::string_view bytes, SizeLimit limit) {
    constexpr std::string_view kEndOfComments = "\n#END_OF_COMMENTS";
    ByteReader reader(bytes, bytes.find(kEndOfComments));
    reader.skip(kEndOfComments.size());
    reader.take_through('\n');
    Pixel stated{};
    std::istringstream(std::string(reader.take_through('\n'))) >> stated.x >> stated.y;
    const Pixel size = limit.check(stated.x, stated.y);
    // A header of our own, so that it cannot find another size in the comments.
    return load_with(IMG_LoadXV_RW, fmt::format("P7 332{}\n{} {} 255\n{}", kEndOfComments, size.x,
                                                size.y, reader.take(size.x * size.y)));
}

}  // namespace shatterbox
