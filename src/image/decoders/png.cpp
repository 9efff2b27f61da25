// SDL2_image gets grey transparency and 16 bits wrong, and prints libpng's warnings.

#if SHATTERBOX_HAS_PNG
#include <png.h>
#endif

#include "image/decoders/decoders.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kSignatureBytes = 8;
constexpr std::string_view kEndChunk("\0\0\0\0IEND\xae\x42\x60\x82", 12);
constexpr std::size_t kMaxProfileBytes = std::size_t{16} << 20U;

/// HDR is tone-mapped from all of its bits, or its gradients would show bands.
Image load_png_pixels(std::string_view bytes, Pixel size, ColourCodes codes, WorkMeter meter) {
    constexpr double kWorkPerPixel = 12;
    constexpr double kWorkPerHdrPixel = 50;
    constexpr double kWorkPerToneMap = 1e7;
    meter.spend_each(std::int64_t{size.x} * size.y,
                     codes.is_hdr() ? kWorkPerHdrPixel : kWorkPerPixel);
    meter.spend(codes.is_hdr() ? kWorkPerToneMap : 0);
#if SHATTERBOX_HAS_PNG
    // With the last row, libpng unpacks all the data that is left, and a byte may become a
    // thousand.
    static constexpr double kWorkPerLateByte = 2000;
    constexpr std::size_t kBytesPerRead = 512;  // What it has read before then is not paid for.
    struct PngInput {
        std::string_view rest;
        WorkMeter late_meter{};
    } source{bytes};
    // Its simplified reader scrambles interlaced 16-bit files. Its faults jump past destructors.
    const auto on_error = [](png_structp png, const char* message) {
        *static_cast<std::string*>(png_get_error_ptr(png)) = message;
        png_longjmp(png, 1);
    };
    const auto on_read = [](png_structp png, png_bytep to, std::size_t count) {
        auto& [rest, late_meter] = *static_cast<PngInput*>(png_get_io_ptr(png));
        if (!late_meter.try_spend(kWorkPerLateByte * static_cast<double>(count))) {
            png_error(png, "it has too much data");
        }
        rest.remove_prefix(rest.copy(reinterpret_cast<char*>(to), count));
    };
    const auto on_warning = [](png_structp png, const char* message) {
        has_signature(message, "tRNS: CRC|IDAT: incorrect data") ? png_error(png, message) : void();
    };
    Image image(size * Pixel(codes.is_hdr() ? 2 : 1, 1));  // Room for two bytes a sample.
    std::string fault;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &fault, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (setjmp(png_jmpbuf(png)) == 0) {
        png_set_read_fn(png, &source, on_read);
        if (meter.is_on()) {
            png_set_compression_buffer_size(png, kBytesPerRead);
        }
        png_read_info(png, info);
        if (codes.is_hdr()) {
            png_set_expand_16(png);
            png_set_swap(png);
        } else {
            png_set_scale_16(png);
        }
        png_set_gray_to_rgb(png);
        png_set_expand(png);
        png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
        for (int y = 0, rows = size.y * png_set_interlace_handling(png); y < rows; ++y) {
            source.late_meter = y == rows - 1 ? meter : WorkMeter();
            png_read_row(png, reinterpret_cast<png_bytep>(image.row(y % size.y).data()), nullptr);
        }
        png_read_end(png, nullptr);
    }
    png_destroy_read_struct(&png, &info, nullptr);
    ensure(fault.empty(), fault);
    if (codes.is_hdr()) {
        return tone_mapped_rows(image.pixels().data(), 8 * size.x, size, ToneMap(codes, 16));
    }
#else
    Image image = load_with_sdl(IMG_LoadPNG_RW, bytes);
    if (codes.is_hdr()) {
        ToneMap(codes, 8).apply(image.pixels());
    }
#endif
    return image;
}

void read_png_notes(std::string_view type, ByteReader chunk, Picture& picture, ColourCodes& codes) {
    if (type == "eXIf") {
        read_exif(chunk.rest(), picture);
    } else if (type == "cICP" && chunk.rest().size() >= 2) {
        codes.primaries = chunk.byte();
        codes.transfer = chunk.byte();
    } else if (type == "iCCP" && has_within(chunk.rest(), {"\0\0", 2})) {
        chunk.take_through({"\0\0", 2});  // Its name.
        picture.profile = inflated(chunk.rest(), kMaxProfileBytes, false);
    }
}

struct StillPng {
    Picture picture;
    bool is_only_cover = false;  ///< It is none of the animation's frames.
};

// libpng gets only the chunks of the pixels, so it applies no gamma and minds no bad profile.
StillPng read_still_png(const Request& request) {
    refuse_if(has_at(request.bytes, 12, "CgBI"), "it is a PNG for iOS apps; export a standard one");
    ByteReader reader(request.bytes, 16);
    ensure(has_at(request.bytes, 12, "IHDR"), "it has no header");
    const Pixel size = request.read_size(reader, 4);
    Picture picture;
    ColourCodes codes;
    std::string plain(request.bytes.substr(0, kSignatureBytes));
    std::string types;
    std::set<std::string_view> notes;
    int frames = 0;
    std::int64_t stated_frames = 0;
    for (reader = ByteReader(request.bytes, kSignatureBytes);
         !kEndChunk.starts_with(reader.rest().substr(0, 8));) {
        const std::string_view chunk = reader.take(12 + std::uint64_t{ByteReader(reader).big(4)});
        const std::string_view type = chunk.substr(4, 4);
        plain += type[0] <= 'Z' || type == "tRNS" ? chunk : "";
        types += type;
        frames += type == "fcTL" ? 1 : 0;
        stated_frames = type == "acTL" ? ByteReader(chunk, 8).big(4) : stated_frames;
        if (has_signature(type, "eXIf|cICP|iCCP") && notes.insert(type).second) {  // One of each.
            read_png_notes(type, ByteReader(chunk.substr(8, chunk.size() - 12)), picture, codes);
        }
    }
    const bool has_end = reader.rest().size() >= kEndChunk.size();
    ensure_whole(has_end || (stated_frames <= frames && !types.ends_with("fcTL")));
    settle_profile(codes, picture);
    try {
        picture.image = load_png_pixels(plain.append(kEndChunk), size, codes, request.meter);
    } catch (const Damaged&) {
        ensure_whole(has_end);
        throw;
    }
    picture.frames = stated_frames > 0 ? std::max(frames, 1) : 1;
    pay_for_profile(picture, request.meter);
    return {std::move(picture), types.find("fcTL") > types.find("IDAT")};
}

}  // namespace

Picture decode_still_png(const Request& request) {
    return read_still_png(request).picture;
}

Picture decode_png(const Request& request) {
    auto [picture, is_only_cover] = read_still_png(request);
    if (picture.frames > 1 && ((request.frame == 1 && is_only_cover) || !request.wants(picture))) {
        Picture later = load_with_ffmpeg("apng", request, picture.frames);
        picture.image = std::move(later.image);
        picture.frame = later.frame;
    }
    return std::move(picture);
}

std::string encode_png(const Image& image, [[maybe_unused]] PngEffort effort) {
    const Pixel size = image.size();
    std::string bytes(image.bytes().size() / 4 * 5 + 2 * size.y + 4096, '\0');
    std::size_t length = bytes.size();
    auto* pixels = const_cast<Rgba*>(image.pixels().data());  // Neither library writes to them.
#if SHATTERBOX_HAS_PNG
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = size.x;
    png.height = size.y;
    png.format = PNG_FORMAT_RGBA;
    png.flags = effort == PngEffort::Quick ? PNG_IMAGE_FLAG_FAST : 0;
    const int wrote = png_image_write_to_memory(&png, bytes.data(), &length, 0, pixels, 0, nullptr);
    ensure(wrote != 0, std::string("cannot encode a PNG: ") + &png.message[0]);
#else
    const Owned<SDL_Surface, SDL_FreeSurface> surface(SDL_CreateRGBSurfaceWithFormatFrom(
        pixels, size.x, size.y, 32, 4 * size.x, SDL_PIXELFORMAT_RGBA32));
    const Owned<SDL_RWops, SDL_RWclose> stream(
        SDL_RWFromMem(bytes.data(), static_cast<int>(length)));
    ensure(surface && stream && IMG_SavePNG_RW(&*surface, &*stream, 0) == 0, SDL_GetError());
    length = SDL_RWtell(stream.get());
#endif
    return bytes.substr(0, length);
}

}  // namespace shatterbox
