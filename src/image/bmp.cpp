#include <algorithm>
#include <array>
#include <bit>

#include "image/byte_reader.hpp"
#include "image/decoders.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kFileHeaderBytes = 14;
// A header's version is told by its length.
constexpr std::uint32_t kCoreHeader = 12;
constexpr std::uint32_t kShortOs2Header = 16;
constexpr std::uint32_t kInfoHeader = 40;
constexpr std::uint32_t kAlphaHeader = 56;
constexpr std::uint32_t kOs2Header = 64;
constexpr std::uint32_t kProfileHeader = 124;

enum class Coding : std::uint8_t { Plain, Runs8, Runs4, Masks, Jpeg, Png, AlphaMasks };

using Masks = std::array<std::uint32_t, 4>;  // Red, green, blue, alpha.

struct Header {
    std::uint32_t length = 0;
    Pixel size{};
    bool from_top = false;
    unsigned bits = 0;
    Coding coding = Coding::Plain;
    Masks masks{};
    std::array<Rgba, 256> palette{};

    [[nodiscard]] int row_at(int stored) const { return from_top ? stored : size.y - 1 - stored; }
};

bool is_header_length(std::uint32_t length) {
    constexpr auto kLengths = std::to_array<std::uint32_t>({12, 16, 40, 52, 56, 64, 108, 124});
    return std::ranges::find(kLengths, length) != kLengths.end();
}

std::size_t row_bytes(int width, unsigned bits) {
    return (width * std::size_t{bits} + 31) / 32 * 4;
}

void check_depth(const Header& header) {
    if (header.coding == Coding::Jpeg || header.coding == Coding::Png ||
        (header.length == kOs2Header && header.coding == Coding::Masks)) {
        throw Refused("it is a BMP made for a printer or for OS/2; save it as PNG");
    }
    const unsigned bits = header.bits;
    if ((bits != 24 && (!std::has_single_bit(bits) || bits > 32)) ||
        (header.coding == Coding::Runs8 && bits != 8) ||
        (header.coding == Coding::Runs4 && bits != 4)) {
        throw Damaged("its bit depth is not possible");
    }
}

/// The masks start at the same place, whether that is in the header or after it.
Masks read_masks(const Header& header, ByteReader& fields) {
    if (header.coding != Coding::Masks && header.coding != Coding::AlphaMasks) {
        return header.bits == 16
                   ? Masks{0x7c00, 0x3e0, 0x1f, 0}
                   : Masks{0xff0000, 0xff00, 0xff, header.bits == 32 ? 0xff000000 : 0};
    }
    const bool has_alpha = header.length >= kAlphaHeader || header.coding == Coding::AlphaMasks;
    return {fields.little(4), fields.little(4), fields.little(4), has_alpha ? fields.little(4) : 0};
}

/// Leaves `reader` after the palette. An icon states twice its height, to count its mask.
Header read_header(ByteReader& reader, SizeLimit limit, int layers, std::size_t room) {
    ByteReader fields = reader;
    Header header;
    header.length = fields.little(4);
    if (!is_header_length(header.length)) {
        throw Damaged("its header is of no known version");
    }
    const std::size_t side_bytes = header.length == kCoreHeader ? 2 : 4;
    const std::int64_t width = static_cast<std::int32_t>(fields.little(side_bytes));
    const std::int64_t height = static_cast<std::int32_t>(fields.little(side_bytes));
    header.size = limit.check(width, std::abs(height) / layers);
    header.from_top = height < 0;
    fields.skip(2);  // Planes.
    header.bits = fields.little(2);
    std::size_t colours = 0;
    if (header.length > kShortOs2Header) {
        const std::uint32_t coding = fields.little(4);
        if (coding > static_cast<std::uint32_t>(Coding::AlphaMasks)) {
            throw Damaged("its compression is of no known kind");
        }
        header.coding = static_cast<Coding>(coding);
        fields.skip(12);  // The pixels' length and their resolution.
        colours = fields.little(4);
        fields.skip(4);  // Important colours.
    }
    check_depth(header);
    header.masks = read_masks(header, fields);
    reader.skip(std::max<std::size_t>(header.length, reader.rest().size() - fields.rest().size()));

    const std::size_t entry_bytes = header.length == kCoreHeader ? 3 : 4;
    const std::size_t most = header.bits <= 8 ? std::size_t{1} << header.bits : 0;
    colours = std::min({colours == 0 ? most : colours, most,
                        (room - std::min<std::size_t>(room, header.length)) / entry_bytes});
    header.palette.fill({0, 0, 0, 255});
    for (Rgba& colour : std::span(header.palette).first(colours)) {
        const std::string_view bgr = reader.take(entry_bytes);
        colour = {byte_at(bgr, 2), byte_at(bgr, 1), byte_at(bgr, 0), 255};
    }
    return header;
}

std::uint8_t masked_level(std::uint32_t value, std::uint32_t mask, std::uint8_t if_absent) {
    if (mask == 0) {
        return if_absent;
    }
    const int shift = std::countr_zero(mask);
    const std::uint32_t sample = (value & mask) >> shift;
    return mask >> shift == 255 ? static_cast<std::uint8_t>(sample)
                                : to_level(sample, mask >> shift);
}

void convert_row(std::string_view stored, const Header& header, std::span<Rgba> row) {
    if (header.bits <= 8) {
        for (std::size_t x = 0; x < row.size(); ++x) {
            row[x] = header.palette[packed_sample(unsigned_data(stored), x, header.bits)];
        }
    } else if (header.bits == 24) {
        for (std::size_t x = 0; x < row.size(); ++x) {
            row[x] = {byte_at(stored, 3 * x + 2), byte_at(stored, 3 * x + 1),
                      byte_at(stored, 3 * x), 255};
        }
    } else {
        ByteReader reader(stored);
        const auto [red, green, blue, alpha] = header.masks;
        for (Rgba& pixel : row) {
            const std::uint32_t value = reader.little(header.bits / 8);
            pixel = {masked_level(value, red, 0), masked_level(value, green, 0),
                     masked_level(value, blue, 0), masked_level(value, alpha, 255)};
        }
    }
}

Image read_rows(ByteReader& reader, const Header& header) {
    const std::size_t stride = row_bytes(header.size.x, header.bits);
    reader.require(stride * header.size.y);
    Image image(header.size);
    for (int y = 0; y < header.size.y; ++y) {
        convert_row(reader.take(stride), header, image.row(header.row_at(y)));
    }
    return image;
}

/// Pixels that the runs pass over have the first colour.
Image read_runs(ByteReader& reader, const Header& header) {
    constexpr int kEndOfRow = 0;
    constexpr int kEndOfPicture = 1;
    constexpr int kMove = 2;
    Image image(header.size, header.palette[0]);
    const auto stored_width =
        static_cast<int>(row_bytes(header.size.x, header.bits) * 8 / header.bits);
    Pixel at{};
    const auto put = [&](std::string_view indices, int count) {
        if (at.y >= header.size.y || at.x + count > stored_width) {
            throw Damaged("a run lies outside the picture");
        }
        const std::span<Rgba> row = image.row(header.row_at(at.y));
        const std::size_t period = indices.size() * 8 / header.bits;
        for (int i = 0; i < std::min(count, header.size.x - at.x); ++i) {
            row[at.x + i] =
                header.palette[packed_sample(unsigned_data(indices), i % period, header.bits)];
        }
        at.x += count;
    };
    while (true) {
        if (const int count = reader.byte(); count > 0) {
            put(reader.take(1), count);
        } else if (const int code = reader.byte(); code == kEndOfPicture) {
            return image;
        } else if (code == kEndOfRow) {
            at = {0, std::min(at.y + 1, header.size.y)};
        } else if (code == kMove) {
            at = glm::min(at + Pixel{reader.byte(), reader.byte()}, header.size);
        } else {
            put(reader.take((code * header.bits + 15) / 16 * 2), code);
        }
    }
}

/// A colour profile may follow the pixels. It is not used, but a cut in it is still a cut.
void require_profile(std::string_view from_header) {
    if (has_at(from_header, 56, "DEBM")) {
        ByteReader place(from_header, 112);
        const std::uint32_t offset = place.little(4);
        ByteReader(from_header, offset).require(place.little(4));
    }
}

}  // namespace

bool is_bmp(std::string_view bytes) {
    return bytes.starts_with("BM") && (bytes.size() < kFileHeaderBytes + 4 ||
                                       ByteReader(bytes, kFileHeaderBytes).little(4) < 256);
}

Image decode_bmp(std::string_view bytes, SizeLimit limit) {
    ByteReader reader(bytes, kFileHeaderBytes - 4);
    const std::size_t offset = reader.little(4);
    const bool has_offset = offset >= kFileHeaderBytes + kCoreHeader;
    const Header header =
        read_header(reader, limit, 1, has_offset ? offset - kFileHeaderBytes : bytes.size());
    if (header.length == kProfileHeader) {
        require_profile(bytes.substr(kFileHeaderBytes));
    }
    if (has_offset) {
        reader = ByteReader(bytes, offset);
    }
    const bool has_runs = header.coding == Coding::Runs8 || header.coding == Coding::Runs4;
    Image image = has_runs ? read_runs(reader, header) : read_rows(reader, header);
    fill_unused_alpha(image);
    return image;
}

Image decode_icon_bitmap(std::string_view bytes, SizeLimit limit) {
    ByteReader reader(bytes);
    const Header header = read_header(reader, limit, 2, bytes.size());
    if (header.length < kInfoHeader || header.coding == Coding::Runs8 ||
        header.coding == Coding::Runs4) {
        throw Damaged("its bitmap is of a kind that icons cannot have");
    }
    Image image = read_rows(reader, header);
    if (header.masks[3] != 0 && !fill_unused_alpha(image)) {
        return image;  // Its alpha channel takes the mask's place.
    }
    for (int y = 0; y < header.size.y; ++y) {
        const std::uint8_t* clear = unsigned_data(reader.take(row_bytes(header.size.x, 1)));
        const std::span<Rgba> row = image.row(header.row_at(y));
        for (std::size_t x = 0; x < row.size(); ++x) {
            row[x].a = packed_sample(clear, x, 1) != 0 ? 0 : 255;
        }
    }
    return image;
}

}  // namespace shatterbox
