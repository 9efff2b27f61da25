#include "image/codec.hpp"

#include <SDL_image.h>
#include <fmt/core.h>
#include <png.h>

#include <cstring>
#include <filesystem>
#include <memory>

#include "platform/error.hpp"

namespace shatterbox {
namespace {

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

/// Follows the chunk lengths to the closing chunk. A decoder may stop reading before it.
bool is_truncated_png(std::string_view bytes) {
    constexpr std::string_view kSignature = "\x89PNG\r\n\x1a\n";
    constexpr std::size_t kChunkOverhead = 12;  // Length, type and checksum.
    if (!bytes.starts_with(kSignature)) {
        return kSignature.starts_with(bytes);
    }
    for (std::size_t at = kSignature.size(); at + kChunkOverhead <= bytes.size();) {
        if (bytes.substr(at + 4, 4) == "IEND") {
            return false;
        }
        std::size_t length = 0;
        for (const char byte : bytes.substr(at, 4)) {
            length = length << 8U | static_cast<unsigned char>(byte);
        }
        at += kChunkOverhead + length;
    }
    return true;
}

[[noreturn]] void fail(const std::string& name, std::string_view cause) {
    throw Error(fmt::format("{}: cannot read the picture: {}", name, cause));
}

}  // namespace

Image decode_image(std::string_view bytes, const std::string& name) {
    if (bytes.empty()) {
        fail(name, "the file is empty");
    }
    if (is_truncated_png(bytes)) {
        fail(name, "the PNG file is truncated");
    }
    // TGA has no signature, so it needs the extension as a hint.
    const std::string extension = std::filesystem::path(name).extension().string();
    Surface surface(
        IMG_LoadTyped_RW(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), 1,
                         extension.empty() ? nullptr : &extension[1]),
        SDL_FreeSurface);
    if (!surface) {
        fail(name, SDL_GetError());
    }
    if (surface->w > kMaxImageSide || surface->h > kMaxImageSide) {
        fail(name, fmt::format("it is {}x{} pixels, and the limit is {} a side", surface->w,
                               surface->h, kMaxImageSide));
    }
    if (surface->format->format != SDL_PIXELFORMAT_RGBA32) {
        surface.reset(SDL_ConvertSurfaceFormat(surface.get(), SDL_PIXELFORMAT_RGBA32, 0));
        if (!surface) {
            fail(name, SDL_GetError());
        }
    }
    Image image({surface->w, surface->h});
    const auto* source = static_cast<const std::byte*>(surface->pixels);
    for (int y = 0; y < surface->h; ++y, source += surface->pitch) {
        std::memcpy(image.row(y).data(), source, image.row(y).size_bytes());
    }
    return image;
}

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
