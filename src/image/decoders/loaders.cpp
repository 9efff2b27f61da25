// The two loaders of many formats, and the two formats that need only measuring for them.

#include <fmt/core.h>

#include <sstream>

#include "image/decoders/decoders.hpp"
#include "platform/background.hpp"
#include "platform/child_process.hpp"
#include "platform/desktop.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"

namespace shatterbox {
namespace {

/// Some of its loaders go on past the end without a word.
struct WatchedStream : SDL_RWops {
    decltype(SDL_RWops::read) plain_read = read;
    bool ran_out = false;
};

size_t watched_read(SDL_RWops* stream, void* to, size_t size, size_t count) {
    auto& watched = static_cast<WatchedStream&>(*stream);
    const size_t taken = watched.plain_read(stream, to, size, count);
    watched.ran_out = watched.ran_out || (taken == 0 && size * count > 0);
    return taken;
}

Image load_on_this_thread(SDL_Surface* load(SDL_RWops*), std::string_view bytes,
                          const ColourOf& colour_of) {
    const int length = static_cast<int>(bytes.size());
    const Owned<SDL_RWops, SDL_RWclose> memory(SDL_RWFromConstMem(bytes.data(), length));
    ensure(memory != nullptr, SDL_GetError());
    WatchedStream stream{*memory};
    stream.read = has_signature(bytes, "qoif|<svg") ? stream.read : watched_read;  // They read all.
    Owned<SDL_Surface, SDL_FreeSurface> surface(load(&stream));
    ensure_whole(!stream.ran_out);
    if (surface && !colour_of) {
        surface.reset(SDL_ConvertSurfaceFormat(surface.get(), SDL_PIXELFORMAT_RGBA32, 0));
    }
    ensure(surface != nullptr, SDL_GetError());
    if (!colour_of) {
        return copied_rows(surface->pixels, surface->pitch, {surface->w, surface->h});
    }
    Image image({surface->w, surface->h});
    const std::string_view rows(static_cast<char*>(surface->pixels), surface->pitch * surface->h);
    for (int y = 0; y < surface->h; ++y) {
        ByteReader row(rows, y * surface->pitch);
        for (Rgba& pixel : image.row(y)) {
            pixel = colour_of(row.little(surface->format->BytesPerPixel));
        }
    }
    return image;
}

}  // namespace

// SDL leaks a thread's last message unless it is told to forget all about that thread. The
// caller's thread may have an OpenGL context to remember, so the load gets a thread of its own.
Image load_with_sdl(SDL_Surface* load(SDL_RWops*), std::string_view bytes,
                    const ColourOf& colour_of) {
    const auto load_and_forget = [&] {
        const std::shared_ptr<void> at_end(nullptr, [](void*) { SDL_TLSCleanup(); });
        return load_on_this_thread(load, bytes, colour_of);
    };
    return in_background(load_and_forget).get();
}

// It writes PNG files, for which it keeps the samples as they are. The runs grow, so that the
// search for a frame that shows anything is short either way.
Picture load_with_ffmpeg(const char* demuxer, const Request& request, int frames) {
    constexpr double kMostSeconds = 60;
    ensure_whole(!request.is_only_start);
    const std::filesystem::path program = find_program("ffmpeg").value_or("");
    refuse_if(
        program.empty(),
        fmt::format("reading it needs ffmpeg, which was not found. {}, or save the picture as PNG",
                    how_to_get_ffmpeg()));
    const ScratchFolder folder(std::filesystem::temp_directory_path() / "picture");
    write_file(folder.path() / "in", request.bytes);
    int done = std::clamp(request.frame, 1, frames) - 1;
    Picture picture{.image = {}, .frame = done, .frames = frames};
    for (int count = 1; picture.frame < frames && (count == 1 || !request.wants(picture));) {
        if (picture.frame == done) {
            const std::string arguments = fmt::format(
                "-nostdin -v error -xerror -max_pixels {} -f {} -i in -r 1 -compression_level 1 "
                "-vf trim=start_frame={},setpts=N/TB -frames:v {} -start_number {} %d.png",
                2 * kMaxImagePixels, demuxer, done, count, done + 1);
            ensure(run_to_end(program, arguments, folder.path(), kMostSeconds), "ffmpeg fails");
            done += std::exchange(count, 2 * count);
        }
        const std::filesystem::path png = folder.path() / fmt::format("{}.png", ++picture.frame);
        picture.image = decode_png({peek_file(png, 1U << 31U), request.max_pixels}).image;
    }
    return picture;
}

#if SHATTERBOX_HAS_QOI
Picture decode_qoi(const Request& request) {
    constexpr std::string_view kEndMarker("\0\0\0\0\0\0\0\1", 8);
    constexpr int kRgb = 0xfe;  // And RGBA after it.
    constexpr int kFirstRun = 0xc0;
    constexpr int kFirstGreenStep = 0x80;
    ByteReader reader(request.bytes, 4);
    const Pixel size = request.read_size(reader, 4);
    reader.skip(2);  // The channel count and the colour space.
    for (int count = size.x * size.y; count > 0; --count) {
        if (const int code = reader.byte(); code >= kRgb) {
            reader.skip(3 + code - kRgb);
        } else if (code >= kFirstRun) {
            count -= code - kFirstRun;
        } else if (code >= kFirstGreenStep) {
            reader.skip(1);
        }
    }
    ensure(kEndMarker.starts_with(reader.rest().substr(0, kEndMarker.size())),
           "its pixels do not end where they should");
    return {load_with_sdl(IMG_LoadQOI_RW, std::string(request.bytes).append(kEndMarker))};
}
#endif

Picture decode_xv(const Request& request) {
    constexpr std::string_view kEndOfComments = "\n#END_OF_COMMENTS";
    ByteReader reader(request.bytes);
    reader.take_through(kEndOfComments);
    reader.take_through("\n");
    Pixel stated{};
    std::istringstream(std::string(reader.take_through("\n"))) >> stated.x >> stated.y;
    const Pixel size = request.check(stated.x, stated.y);
    // A header of our own, so that it cannot find another size in the comments.
    return {
        load_with_sdl(IMG_LoadXV_RW, fmt::format("P7 332{}\n{} {} 255\n{}", kEndOfComments, size.x,
                                                 size.y, reader.take(size.x * size.y)))};
}

}  // namespace shatterbox
