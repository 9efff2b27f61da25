// Bitmaps and icons. SDL refuses some headers, takes an unused byte for alpha, rounds short samples
// down and uses an icon's mask over its alpha. So it gets the rows under the plainest of headers.

#include <bit>

#include "image/decoders/decoders.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kFileHeader = 14;
// A header's version is told by its length.
constexpr std::uint32_t kCoreHeader = 12, kInfoHeader = 40, kAlphaHeader = 56, kOs2Header = 64;
constexpr std::uint32_t kRuns8 = 1, kRuns4 = 2, kMasks = 3, kAlphaMasks = 6;  // Codings.

struct Bitmap {
    Pixel size{};
    bool from_top = false;
    unsigned bits = 1;
    std::uint32_t coding = 0;
    Masks masks{};
    std::string palette{};

    [[nodiscard]] std::size_t stride() const { return (size.x * std::size_t{bits} + 31) / 32 * 4; }
    [[nodiscard]] bool has_runs() const { return coding == kRuns8 || coding == kRuns4; }
};

/// Leaves `reader` after the palette, which ends within `room`. An icon's height counts its mask.
Bitmap read_bitmap(ByteReader& reader, const Request& request, bool of_icon, std::size_t room) {
    const std::uint32_t length = reader.little(4);
    ensure(length >= kCoreHeader && length < 256, "its header is of no known version");
    const std::string header = std::string(reader.take(length - 4)).append(kAlphaHeader, '\0');
    ByteReader fields(header);
    const auto side = [&] {
        return std::int64_t{static_cast<int>(fields.little(length == kCoreHeader ? 2 : 4))};
    };
    const auto [width, height, bits, coding] =
        std::tuple{side(), side(), fields.little(4) >> 16U, fields.little(4)};
    Bitmap bitmap{request.check(width, std::abs(height) / (of_icon ? 2 : 1)), height < 0, bits,
                  coding};
    refuse_if(coding == 4 || coding == 5 || (length == kOs2Header && coding == kMasks),
              "it is a BMP made for a printer or for OS/2; save it as PNG");
    ensure(bits == 24 || (std::has_single_bit(bits) && bits <= 32), "its depth is not possible");
    ensure(bitmap.has_runs() ? bits * coding == 8 : coding <= kAlphaMasks, "its coding is unknown");
    // The masks start at the same place, whether that is in the header or after it.
    fields = ByteReader(header, kInfoHeader - 4);
    ByteReader& masks = length == kInfoHeader && coding >= kMasks ? reader : fields;
    const bool names_alpha =
        coding == kAlphaMasks || (length >= kAlphaHeader && length != kOs2Header);
    bitmap.masks = {masks.little(4), masks.little(4), masks.little(4),
                    masks.little(names_alpha ? 4 : 0)};
    const bool has_alpha = bits == 32 && (of_icon || bitmap.masks[3] != 0);
    bitmap.masks = coding >= kMasks ? bitmap.masks : plain_masks(bits, has_alpha);
    const std::size_t entry = length == kCoreHeader ? 3 : 4;
    const std::size_t stated = ByteReader(header, 28).little(4) - 1U;  // None means all.
    for (std::size_t i = 0;
         bits <= 8 && i <= stated && i < 1U << bits && length + (i + 1) * entry <= room; ++i) {
        bitmap.palette.append(reader.take(entry)).append(4 - entry, '\0');
    }
    return bitmap;
}

/// SDL lets a run leave the picture. This stops at the end marker, or where only that is missing.
std::string_view take_runs(ByteReader& reader, const Bitmap& bitmap) {
    const std::string_view start = reader.rest();
    Pixel at{};
    const auto is_full = [&] { return at.y + (at.x >= bitmap.size.x ? 1 : 0) >= bitmap.size.y; };
    while (!reader.rest().starts_with({"\0\1", 2}) && (reader.rest().size() >= 2 || !is_full())) {
        const int count = reader.byte();
        if (const int code = reader.byte(); count == 0 && code <= 2) {  // A row's end, or a move.
            at += code == 0 ? Pixel(-at.x, 1) : Pixel{reader.byte(), reader.byte()};
            at = glm::min(at, bitmap.size);
        } else {
            at.x += count > 0 ? count : code;
            ensure(at.y < bitmap.size.y && at.x * bitmap.bits <= 8 * bitmap.stride(),
                   "a run is too long");
            reader.skip(count > 0 ? 0 : (code * bitmap.bits + 15) / 16 * 2);
        }
    }
    return start.substr(0, start.size() - reader.rest().size());
}

// Given masks, in the palette's place, SDL leaves the top byte alone.
Image load_bitmap(ByteReader& reader, const Bitmap& bitmap) {
    constexpr std::size_t kRowsAt = kFileHeader + kInfoHeader + 1024;
    const auto& [size, from_top, bits, coding, masks, palette] = bitmap;
    std::string file =
        "BM" + little_bytes(4, {0, 0, kRowsAt, kInfoHeader, size.x, size.y, 1 | bits << 16U,
                                bits == 32 ? kMasks : coding % kMasks, 0, 0, 0, 0, 0});
    file.append(bits == 32 ? little_bytes(4, {0xff0000, 0xff00, 0xff}) : palette).resize(kRowsAt);
    file += bitmap.has_runs() ? take_runs(reader, bitmap) : reader.take(bitmap.stride() * size.y);
    const ColourOf by_masks = [&](std::uint32_t value) { return unpacked(value, bitmap.masks); };
    Image image =
        load_with_sdl(IMG_LoadBMP_RW, file.append("\0\1", 2), bits % 16 == 0 ? by_masks : nullptr);
    return turned_upright(std::move(image), from_top ? 4 : 1);
}

}  // namespace

Picture decode_bmp(const Request& request) {
    const std::string_view bytes = request.bytes;
    ByteReader reader(bytes, kFileHeader - 4);
    const std::size_t offset = reader.little(4);
    const bool has_offset = offset >= kFileHeader + kCoreHeader;
    const Bitmap bitmap =
        read_bitmap(reader, request, false, has_offset ? offset - kFileHeader : ~0U);
    reader = has_offset ? ByteReader(bytes, offset) : reader;
    Picture picture{load_bitmap(reader, bitmap)};
    fill_unused_alpha(picture.image);
    if (ByteReader(bytes, kFileHeader).byte() == 124 && has_at(bytes, 70, "DEBM")) {  // Version 5.
        ByteReader place(bytes, 126);
        ByteReader profile(bytes, kFileHeader + place.little(4));
        picture.profile = profile.take(place.little(4));
    }
    return picture;
}

// A TGA file or a video may start in the same way, but its first entry would lie in the directory.
bool is_ico(std::string_view bytes) {
    const bool starts_so = bytes.size() >= 22 && has_signature(bytes, {"\0\0\1\0|\0\0\2\0", 9});
    const unsigned count =
        starts_so && !has_at(bytes, 4, "ftyp") ? ByteReader(bytes, 4).little(2) : 0;
    return count > 0 && ByteReader(bytes, 18).little(4) >= 6 + 16 * count;
}

// Of the sizes that it holds, the largest; of those, the one with the most bytes.
Picture decode_ico(const Request& request) {
    ByteReader reader(request.bytes, 4);
    const auto side = [&] { return (reader.byte() + 255) % 256 + 1; };  // 0 means 256.
    std::tuple<int, std::size_t, unsigned, std::string_view> best;
    for (unsigned count = reader.little(2); count > 0; --count) {
        const int area = side() * side();
        reader.skip(6);
        const std::size_t length = reader.little(4);
        best = std::max(
            best, {area, length, count, ByteReader(request.bytes, reader.little(4)).take(length)});
    }
    if (reader = ByteReader(std::get<3>(best)); reader.rest().starts_with("\x89PNG")) {
        return decode_png({reader.rest(), request.max_pixels});
    }
    const Bitmap bitmap = read_bitmap(reader, request, true, reader.rest().size());
    Image image = load_bitmap(reader, bitmap);
    if (bitmap.masks[3] == 0 || fill_unused_alpha(image)) {
        const Image mask = load_bitmap(reader, {bitmap.size, bitmap.from_top, 1, 0, {}, "\xff"});
        for (std::size_t i = 0; i < image.pixels().size(); ++i) {
            image.pixels()[i].a = mask.pixels()[i].b;
        }
    }
    return {std::move(image)};
}

}  // namespace shatterbox
