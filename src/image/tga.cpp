#include <algorithm>
#include <vector>

#include "image/byte_reader.hpp"
#include "image/decoders.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kHeaderBytes = 18;
constexpr unsigned kLongestPacket = 128;

enum class Kind : std::uint8_t { Indexed = 1, Colour = 2, Grey = 3 };

struct Header {
    unsigned id_length = 0;
    unsigned has_palette = 0;
    Kind kind = Kind::Colour;
    bool packed = false;
    unsigned first_index = 0;
    unsigned palette_length = 0;
    unsigned palette_bits = 0;
    unsigned width = 0;
    unsigned height = 0;
    unsigned bits = 0;
    unsigned alpha_bits = 0;
    bool from_right = false;
    bool from_top = false;
    bool interleaved = false;
};

Header read_header(ByteReader& reader) {
    Header header;
    header.id_length = reader.byte();
    header.has_palette = reader.byte();
    const unsigned type = reader.byte();
    header.kind = static_cast<Kind>(type & ~8U);
    header.packed = (type & 8U) != 0;
    header.first_index = reader.little(2);
    header.palette_length = reader.little(2);
    header.palette_bits = reader.byte();
    reader.skip(4);  // Its place on a screen.
    header.width = reader.little(2);
    header.height = reader.little(2);
    header.bits = reader.byte();
    const unsigned flags = reader.byte();
    header.alpha_bits = flags & 0x0fU;
    header.from_right = (flags & 0x10U) != 0;
    header.from_top = (flags & 0x20U) != 0;
    header.interleaved = (flags & 0xc0U) != 0;
    return header;
}

bool is_colour_depth(unsigned bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

bool is_plausible(const Header& header) {
    if (header.has_palette > 1 || header.interleaved || header.width == 0 || header.height == 0) {
        return false;
    }
    const bool is_narrow = header.bits == 8 || header.bits == 16;
    if (header.kind == Kind::Indexed) {
        return is_narrow && header.has_palette == 1 && is_colour_depth(header.palette_bits);
    }
    return header.kind == Kind::Grey ? is_narrow
                                     : header.kind == Kind::Colour && is_colour_depth(header.bits);
}

unsigned bytes_for(unsigned bits) {
    return (bits + 7) / 8;
}

Rgba read_colour(ByteReader& reader, unsigned bits, unsigned alpha_bits) {
    if (bits <= 16) {
        const unsigned value = reader.little(2);
        const bool clear = bits == 16 && alpha_bits > 0 && value < 0x8000;
        return {to_level(value >> 10U & 31U, 31), to_level(value >> 5U & 31U, 31),
                to_level(value & 31U, 31), static_cast<std::uint8_t>(clear ? 0 : 255)};
    }
    const std::string_view bgr = reader.take(3);
    return {byte_at(bgr, 2), byte_at(bgr, 1), byte_at(bgr, 0),
            bits == 32 ? reader.byte() : std::uint8_t{255}};
}

std::vector<Rgba> read_palette(ByteReader& reader, const Header& header) {
    const unsigned length = header.has_palette * header.palette_length;
    ByteReader entries(reader.take(length * bytes_for(header.palette_bits)));
    std::vector<Rgba> palette(header.kind == Kind::Indexed ? length : 0);
    for (Rgba& colour : palette) {
        colour = read_colour(entries, header.palette_bits, header.alpha_bits);
    }
    return palette;
}

Rgba read_pixel(ByteReader& reader, const Header& header, const std::vector<Rgba>& palette) {
    if (header.kind == Kind::Colour) {
        return read_colour(reader, header.bits, header.alpha_bits);
    }
    if (header.kind == Kind::Grey) {
        const std::uint8_t grey = reader.byte();
        return {grey, grey, grey, header.bits == 16 ? reader.byte() : std::uint8_t{255}};
    }
    const unsigned index = reader.little(header.bits / 8) - header.first_index;
    if (index >= palette.size()) {
        throw Damaged("a pixel is not in its palette");
    }
    return palette[index];
}

/// Version 2 ends with the offset of an extension area, whose last byte says what the alpha means.
bool is_premultiplied(std::string_view bytes) {
    constexpr std::string_view kSignature("TRUEVISION-XFILE.\0", 18);
    constexpr std::size_t kFooterBytes = 26;
    constexpr std::size_t kAlphaTypeOffset = 494;
    if (!bytes.ends_with(kSignature) || bytes.size() < kFooterBytes) {
        return false;
    }
    const std::size_t area = ByteReader(bytes, bytes.size() - kFooterBytes).little(4);
    return area != 0 && has_at(bytes, area + kAlphaTypeOffset, "\4");
}

void put_in_reading_order(Image& image, const Header& header) {
    const int height = image.size().y;
    for (int y = 0; !header.from_top && y < height / 2; ++y) {
        std::ranges::swap_ranges(image.row(y), image.row(height - 1 - y));
    }
    for (int y = 0; header.from_right && y < height; ++y) {
        std::ranges::reverse(image.row(y));
    }
}

}  // namespace

bool is_tga(std::string_view bytes) {
    ByteReader reader(bytes);
    return bytes.size() >= kHeaderBytes && is_plausible(read_header(reader));
}

Image decode_tga(std::string_view bytes, SizeLimit limit) {
    ByteReader reader(bytes);
    const Header header = read_header(reader);
    if (!is_plausible(header)) {
        throw Damaged("its header is not that of any known format");
    }
    const Pixel size = limit.check(header.width, header.height);
    reader.skip(header.id_length);
    const std::vector<Rgba> palette = read_palette(reader, header);
    reader.require(size.x * size.y / (header.packed ? kLongestPacket : 1) * bytes_for(header.bits));

    Image image(size);
    for (std::span<Rgba> rest = image.pixels(); !rest.empty();) {
        const unsigned packet = header.packed ? reader.byte() : 0;
        const std::size_t count = header.packed ? packet % kLongestPacket + 1 : rest.size();
        if (count > rest.size()) {
            throw Damaged("it has more pixels than its size allows");
        }
        if (packet >= kLongestPacket) {
            std::ranges::fill(rest.first(count), read_pixel(reader, header, palette));
        } else {
            std::ranges::generate(rest.first(count),
                                  [&] { return read_pixel(reader, header, palette); });
        }
        rest = rest.subspan(count);
    }
    put_in_reading_order(image, header);
    if (is_premultiplied(bytes)) {
        std::ranges::transform(image.pixels(), image.pixels().begin(), unpremultiplied);
    }
    fill_unused_alpha(image);
    return image;
}

}  // namespace shatterbox
