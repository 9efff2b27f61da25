// SDL2_image unpacks the pixels. It refuses some kinds, and drops or invents the alpha of others,
// so it is told that each is plain grey or colour, and their meaning is given here.

#include "image/decoders/decoders.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kHeaderBytes = 18;
constexpr unsigned kIndexed = 1, kColour = 2, kGrey = 3, kPacked = 8;

struct Header {
    unsigned id_length, has_palette, type, first_index, palette_length, palette_bits;
    unsigned place, width, height, bits, flags;
};

Header read_header(ByteReader& in) {
    return {in.byte(),    in.byte(),    in.byte(),    in.little(2), in.little(2), in.byte(),
            in.little(4), in.little(2), in.little(2), in.byte(),    in.byte()};
}

/// Version 2 ends with the offset of an extension area, whose last byte says what the alpha means:
/// 1 and 2 nothing, 3 straight and 4 premultiplied.
unsigned alpha_type(std::string_view bytes) {
    const bool has_footer = bytes.size() >= 26 && bytes.ends_with({"TRUEVISION-XFILE.\0", 18});
    const std::size_t area = has_footer ? ByteReader(bytes, bytes.size() - 26).little(4) : 0;
    return area != 0 && area + 494 < bytes.size() ? ByteReader(bytes, area + 494).byte() : 0;
}

void check_packets(ByteReader reader, int pixels, unsigned pixel_bytes) {
    while (pixels > 0) {
        const int packet = reader.byte();
        ensure((pixels -= packet % 128 + 1) >= 0, "it has more pixels than its size allows");
        reader.skip((packet < 128 ? packet + 1 : 1) * pixel_bytes);
    }
}

}  // namespace

bool is_tga(std::string_view bytes) {
    ByteReader reader(bytes);
    const Header header = bytes.size() >= kHeaderBytes ? read_header(reader) : Header{};
    const auto is_colour = [](unsigned bits) {
        return bits == 15 || bits == 16 || bits == 24 || bits == 32;
    };
    const unsigned kind = header.type & ~kPacked;
    const bool has_palette = header.has_palette == 1 && is_colour(header.palette_bits);
    const bool is_narrow = (kind == kGrey || (kind == kIndexed && has_palette)) &&
                           (header.bits == 8 || header.bits == 16);
    return header.has_palette <= 1 && header.flags < 64 && header.width * header.height > 0 &&
           (is_narrow || (kind == kColour && is_colour(header.bits)));
}

Picture decode_tga(const Request& request) {
    ByteReader reader(request.bytes);
    const Header header = read_header(reader);
    ensure(is_tga(request.bytes), "its header is not that of any known format");
    const Pixel size = request.check(header.width, header.height);
    reader.skip(header.id_length);
    const unsigned entry_bytes = (header.palette_bits + 7) / 8;
    const std::string_view palette =
        reader.take(header.has_palette * header.palette_length * entry_bytes);
    const unsigned pixel_bytes = (header.bits + 7) / 8;
    const unsigned packed = header.type & kPacked;
    packed != 0 ? check_packets(reader, size.x * size.y, pixel_bytes)
                : reader.require(size.x * size.y * pixel_bytes);

    const unsigned kind = header.type - packed;
    const unsigned alpha = alpha_type(request.bytes);
    const bool has_alpha =
        alpha == 3 || alpha == 4 || (alpha != 1 && alpha != 2 && header.flags % 16 > 0);
    Masks masks = kind == kIndexed ? plain_masks(header.palette_bits, has_alpha || entry_bytes == 4)
                                   : plain_masks(header.bits, has_alpha);
    masks =
        kind == kGrey ? Masks{255, 255, 255, has_alpha && pixel_bytes == 2 ? 0xff00U : 0} : masks;
    std::string file =
        little_bytes(2, {0, packed + (pixel_bytes == 1 ? kGrey : kColour), 0, 0, 0, 0, size.x,
                         size.y, 8 * pixel_bytes | (header.flags & 0x20U) << 8U});
    Image image =
        load_with_sdl(IMG_LoadTGA_RW, file.append(reader.rest()), [&](std::uint32_t value) {
            ensure(kind != kIndexed || value - header.first_index < header.palette_length,
                   "a pixel is not in its palette");
            const std::size_t entry = (value - header.first_index) * entry_bytes;
            value = kind == kIndexed ? ByteReader(palette, entry).little(entry_bytes) : value;
            return alpha == 4 ? unpremultiplied(unpacked(value, masks)) : unpacked(value, masks);
        });
    fill_unused_alpha(image);
    return {.image = std::move(image), .orientation = (header.flags & 0x10U) != 0 ? 2 : 1};
}

}  // namespace shatterbox
