#include "image/sdl_loader.hpp"

#include <SDL.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <mutex>

#include "image/decoding.hpp"

namespace shatterbox {
namespace {

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;
using Stream = std::unique_ptr<SDL_RWops, decltype(&SDL_FreeRW)>;

/// Unlike SDL's own stream over memory, it remembers a read past the end.
struct Source {
    std::string_view bytes;
    Sint64 offset = 0;
    bool ran_out = false;
};

Source& source_of(SDL_RWops* stream) {
    return *static_cast<Source*>(stream->hidden.unknown.data1);
}

Stream open_stream(Source& source) {
    Stream stream(SDL_AllocRW(), SDL_FreeRW);
    if (!stream) {
        throw std::bad_alloc();
    }
    stream->hidden.unknown.data1 = &source;
    stream->size = [](SDL_RWops* self) -> Sint64 { return std::ssize(source_of(self).bytes); };
    stream->seek = [](SDL_RWops* self, Sint64 offset, int whence) {
        Source& from = source_of(self);
        const Sint64 end = std::ssize(from.bytes);
        const Sint64 base = whence == RW_SEEK_CUR ? from.offset : 0;
        return from.offset =
                   std::clamp<Sint64>((whence == RW_SEEK_END ? end : base) + offset, 0, end);
    };
    stream->read = [](SDL_RWops* self, void* to, std::size_t size, std::size_t count) {
        Source& from = source_of(self);
        const std::size_t copied =
            from.bytes.copy(static_cast<char*>(to), size * count, from.offset);
        from.offset += static_cast<Sint64>(copied);
        from.ran_out = from.ran_out || copied < size * count;
        return size == 0 ? 0 : copied / size;
    };
    return stream;
}

}  // namespace

Image load_with_sdl(std::string_view bytes, SdlLoader loader, ShortRead short_read) {
    static std::mutex one_at_a_time;  // The XPM loader keeps its buffers in globals.
    const std::scoped_lock lock(one_at_a_time);

    Source source{bytes};
    Surface surface(loader(open_stream(source).get()), SDL_FreeSurface);
    if (source.ran_out && short_read == ShortRead::IsTruncation) {
        throw Truncated();
    }
    if (surface) {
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

}  // namespace shatterbox
