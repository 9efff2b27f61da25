#include <algorithm>
#include <array>
#include <vector>

#include "image/byte_reader.hpp"
#include "image/decoders.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kHeaderBytes = 128;
constexpr unsigned kRunMark = 0xc0;
constexpr unsigned kLongestRun = 63;
constexpr char kPaletteMark = 12;

using Palette = std::array<Rgba, 256>;

struct Header {
    Pixel size{};
    bool packed = false;
    unsigned bits = 0;
    unsigned planes = 0;
    std::size_t stride = 0;  ///< Of one plane's row.
};

Header read_header(std::string_view bytes, SizeLimit limit) {
    ByteReader reader(bytes, 2);
    Header header;
    header.packed = reader.byte() != 0;
    header.bits = reader.byte();
    const Pixel first{reader.little(2), reader.little(2)};
    const Pixel last{reader.little(2), reader.little(2)};
    header.size = limit.check(last.x - first.x + 1, last.y - first.y + 1);
    reader.skip(53);  // Resolution, and the palette of up to 16 colours.
    header.planes = reader.byte();
    header.stride = reader.little(2);
    const bool has_depth = header.bits == 8 ? header.planes <= 4 && header.planes != 2
                                            : header.bits * header.planes <= 4;
    if (!has_depth || header.planes == 0 ||
        header.stride * 8 < header.size.x * std::size_t{header.bits}) {
        throw Damaged("its depth is not possible");
    }
    return header;
}

/// Gives the rows one by one. A run may go on from one into the next.
class RowReader {
public:
    RowReader(std::string_view bytes, const Header& header)
        : reader_(bytes, kHeaderBytes),
          packed_(header.packed),
          row_(header.stride * header.planes) {
        reader_.require(row_.size() * header.size.y / kLongestRun);
    }

    [[nodiscard]] std::string_view rest() const { return reader_.rest(); }

    const std::uint8_t* next() {
        for (std::uint8_t& sample : row_) {
            while (left_ == 0) {
                const std::uint8_t code = reader_.byte();
                const bool is_run = packed_ && code >= kRunMark;
                left_ = is_run ? code - kRunMark : 1;
                value_ = is_run ? reader_.byte() : code;
            }
            sample = value_;
            --left_;
        }
        return row_.data();
    }

private:
    ByteReader reader_;
    bool packed_;
    std::vector<std::uint8_t> row_;
    unsigned left_ = 0;
    std::uint8_t value_ = 0;
};

Palette read_colours(ByteReader reader, std::size_t count) {
    Palette palette{};
    for (Rgba& colour : std::span(palette).first(count)) {
        colour = {reader.byte(), reader.byte(), reader.byte(), 255};
    }
    return palette;
}

/// 256 colours follow the pixels; fewer are in the header.
Palette read_palette(std::string_view bytes, const Header& header, std::string_view after_pixels) {
    if (header.bits * header.planes == 1) {
        return {{{0, 0, 0, 255}, {255, 255, 255, 255}}};
    }
    if (header.bits < 8) {
        return read_colours(ByteReader(bytes, 16), 16);
    }
    ByteReader reader(after_pixels);
    reader.take_through(kPaletteMark);
    return read_colours(reader, 256);
}

/// If the picture has a palette, the index is left in the red channel.
Rgba pixel_of(const std::uint8_t* row, std::size_t x, const Header& header) {
    if (header.bits == 8 && header.planes > 1) {
        return {row[x], row[header.stride + x], row[2 * header.stride + x],
                header.planes == 4 ? row[3 * header.stride + x] : std::uint8_t{255}};
    }
    unsigned index = 0;
    for (unsigned plane = 0; plane < header.planes; ++plane) {
        index |= packed_sample(row + plane * header.stride, x, header.bits) << plane * header.bits;
    }
    return {.r = static_cast<std::uint8_t>(index)};
}

}  // namespace

bool is_pcx(std::string_view bytes) {
    return bytes.size() >= 4 && bytes[0] == 10 && byte_at(bytes, 1) <= 5 &&
           byte_at(bytes, 2) <= 1 && byte_at(bytes, 3) >= 1 && byte_at(bytes, 3) <= 8;
}

Image decode_pcx(std::string_view bytes, SizeLimit limit) {
    const Header header = read_header(bytes, limit);
    RowReader rows(bytes, header);
    Image image(header.size);
    for (int y = 0; y < header.size.y; ++y) {
        const std::uint8_t* stored = rows.next();
        const std::span<Rgba> row = image.row(y);
        for (std::size_t x = 0; x < row.size(); ++x) {
            row[x] = pixel_of(stored, x, header);
        }
    }
    if (header.bits * header.planes <= 8) {
        const Palette palette = read_palette(bytes, header, rows.rest());
        for (Rgba& pixel : image.pixels()) {
            pixel = palette[pixel.r];
        }
    }
    return image;
}

}  // namespace shatterbox
