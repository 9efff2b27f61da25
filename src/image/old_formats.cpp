// Formats of the 1980s and 90s. We read their sizes, and SDL2_image reads their pixels.

#include <SDL_image.h>

#include <sstream>
#include <string>

#include "image/byte_reader.hpp"
#include "image/decoders.hpp"
#include "image/sdl_loader.hpp"

namespace shatterbox {
namespace {

/// The text after the first `mark`, up to `end`.
std::istringstream text_after(std::string_view bytes, std::string_view mark, char end) {
    ByteReader reader(bytes, bytes.find(mark));
    reader.skip(mark.size());
    return std::istringstream(std::string(reader.take(reader.rest().find(end))));
}

std::int64_t read_number(std::istream& text) {
    int number = 0;
    if (!(text >> number) || number <= 0) {
        throw Damaged("its header has no size");
    }
    return number;
}

Pixel read_size(std::istream& text, SizeLimit limit) {
    const std::int64_t width = read_number(text);
    return limit.check(width, read_number(text));
}

}  // namespace

bool is_pcx(std::string_view bytes) {
    return bytes.size() >= 4 && bytes[0] == 10 && byte_at(bytes, 1) <= 5 &&
           byte_at(bytes, 2) <= 1 && byte_at(bytes, 3) >= 1 && byte_at(bytes, 3) <= 8;
}

Image decode_pcx(std::string_view bytes, SizeLimit limit) {
    ByteReader reader(bytes, 4);
    const auto read_corner = [&] {
        return Pixel{static_cast<std::int16_t>(reader.little(2)),
                     static_cast<std::int16_t>(reader.little(2))};
    };
    const Pixel first = read_corner();
    const Pixel last = read_corner();
    limit.check(last.x - first.x + 1, last.y - first.y + 1);
    return load_with_sdl(bytes, IMG_LoadPCX_RW);
}

bool is_xpm(std::string_view bytes) {
    return bytes.starts_with("/* XPM */");
}

Image decode_xpm(std::string_view bytes, SizeLimit limit) {
    std::istringstream header = text_after(bytes, "\"", '"');
    const Pixel size = read_size(header, limit);
    const std::int64_t colours = read_number(header);
    ByteReader(bytes).require((colours + size.x * size.y) * read_number(header));
    if (bytes.find('}', bytes.rfind('"')) == std::string_view::npos) {
        throw Truncated();
    }
    return load_with_sdl(bytes, IMG_LoadXPM_RW);
}

bool is_lbm(std::string_view bytes) {
    return bytes.starts_with("FORM") && (has_at(bytes, 8, "ILBM") || has_at(bytes, 8, "PBM "));
}

Image decode_lbm(std::string_view bytes, SizeLimit limit) {
    ByteReader reader(bytes, 12);
    bool has_size = false;
    while (reader.rest().substr(0, 4) != "BODY") {
        const std::string_view type = reader.take(4);
        const std::size_t length = reader.big(4);
        ByteReader chunk(reader.take(length + length % 2));
        if (type == "BMHD") {
            const std::uint32_t width = chunk.big(2);
            limit.check(width, chunk.big(2));
            has_size = true;
        }
    }
    if (!has_size) {
        throw Damaged("it has no header");
    }
    ByteReader form(bytes, 4);
    form.require(form.big(4));
    return load_with_sdl(bytes, IMG_LoadLBM_RW);
}

bool is_xv(std::string_view bytes) {
    return bytes.starts_with("P7 332");
}

Image decode_xv(std::string_view bytes, SizeLimit limit) {
    std::istringstream header = text_after(bytes, "#END_OF_COMMENTS\n", '\n');
    const Pixel size = read_size(header, limit);
    ByteReader(bytes).require(size.x * size.y);
    return load_with_sdl(bytes, IMG_LoadXV_RW);
}

}  // namespace shatterbox
