#include <algorithm>
#include <array>
#include <string>

#include "image/byte_reader.hpp"
#include "image/decoders.hpp"

namespace shatterbox {
namespace {

constexpr unsigned kHoldAndModify = 0x800;
constexpr unsigned kHalfBright = 0x80;
constexpr std::size_t kLongestRun = 128;

enum class Masking : std::uint8_t { None, Plane, Colour };

struct Header {
    Pixel size{};
    bool chunky = false;  ///< A byte for each pixel, instead of a plane for each bit.
    unsigned planes = 0;
    Masking masking = Masking::None;
    bool packed = false;
    unsigned clear_index = 0;
    unsigned display_mode = 0;
    std::array<Rgba, 256> palette{};
};

void read_chunk(std::string_view type, ByteReader chunk, SizeLimit limit, Header& header) {
    if (type == "BMHD") {
        const std::uint32_t width = chunk.big(2);
        header.size = limit.check(width, chunk.big(2));
        chunk.skip(4);  // Its place on a screen.
        header.planes = chunk.byte();
        header.masking = static_cast<Masking>(chunk.byte());
        const unsigned compression = byte_at(chunk.take(2), 0);
        if (compression > 1) {
            throw Refused("its kind of LBM compression is not supported; save it as PNG");
        }
        header.packed = compression == 1;
        header.clear_index = chunk.big(2);
    } else if (type == "CMAP") {
        for (std::size_t i = 0; i < header.palette.size() && chunk.rest().size() >= 3; ++i) {
            header.palette[i] = {chunk.byte(), chunk.byte(), chunk.byte()};
        }
    } else if (type == "CAMG") {
        header.display_mode = chunk.big(4);
    }
}

std::string read_row(ByteReader& body, std::size_t length, bool packed) {
    std::string row(packed ? "" : body.take(length));
    while (row.size() < length) {
        if (const unsigned code = body.byte(); code < kLongestRun) {
            row += body.take(code + 1);
        } else if (code > kLongestRun) {
            row.append(257 - code, body.take(1)[0]);
        }
    }
    if (row.size() > length) {
        throw Damaged("a run lies outside the picture");
    }
    return row;
}

Rgba colour_of(std::uint32_t value, Rgba previous, const Header& header) {
    if (header.planes > 8) {
        return {to_level(value & 255U, 255), to_level(value >> 8U & 255U, 255),
                to_level(value >> 16U & 255U, 255)};
    }
    if ((header.display_mode & kHoldAndModify) != 0 && header.planes >= 5 && !header.chunky) {
        // The top two bits choose the palette, or a channel of the previous pixel to replace.
        const unsigned levels = 1U << (header.planes - 2);
        if (value >= levels) {
            const std::array channels{&previous.b, &previous.r, &previous.g};
            *channels.at(value / levels - 1) = to_level(value % levels, levels - 1);
            return previous;
        }
    } else if ((header.display_mode & kHalfBright) != 0 && header.planes == 6 && value >= 32) {
        const Rgba full = header.palette[value - 32];
        return {to_level(full.r, 510), to_level(full.g, 510), to_level(full.b, 510)};
    }
    return header.palette[value];
}

Image read_body(ByteReader body, const Header& header) {
    const std::size_t stride =
        header.chunky ? (header.size.x + 1) / 2 * 2 : (header.size.x + 15) / 16 * 2;
    const bool has_mask = header.masking == Masking::Plane && !header.chunky;
    const std::size_t length = stride * (header.chunky ? 1 : header.planes + (has_mask ? 1 : 0));
    body.require(length * header.size.y / kLongestRun);
    Image image(header.size);
    for (int y = 0; y < header.size.y; ++y) {
        const std::string row = read_row(body, length, header.packed);
        Rgba colour = header.palette[0];
        for (int x = 0; x < header.size.x; ++x) {
            const auto bit = [&](unsigned plane) {
                return packed_sample(unsigned_data(row) + plane * stride, x, 1);
            };
            std::uint32_t value = header.chunky ? byte_at(row, x) : 0;
            for (unsigned plane = 0; !header.chunky && plane < header.planes; ++plane) {
                value |= bit(plane) << plane;
            }
            const bool clear =
                has_mask ? bit(header.planes) == 0
                         : header.masking == Masking::Colour && value == header.clear_index;
            colour = colour_of(value, colour, header);
            colour.a = clear ? 0 : 255;
            image.row(y)[x] = colour;
        }
    }
    return image;
}

}  // namespace

bool is_lbm(std::string_view bytes) {
    return bytes.starts_with("FORM") && (has_at(bytes, 8, "ILBM") || has_at(bytes, 8, "PBM "));
}

Image decode_lbm(std::string_view bytes, SizeLimit limit) {
    ByteReader reader(bytes, 4);
    const std::uint32_t form_length = reader.big(4);
    Header header{.chunky = reader.take(4) == "PBM "};
    for (std::string_view type; (type = reader.take(4)) != "BODY";) {
        const std::size_t length = reader.big(4);
        read_chunk(type, ByteReader(reader.take(length + length % 2)), limit, header);
    }
    ByteReader(bytes, 8).require(form_length);
    if (header.planes == 0 || (header.planes > 8 && header.planes != 24)) {
        throw Damaged("its depth is not possible");
    }
    return read_body(ByteReader(reader.take(reader.big(4))), header);
}

}  // namespace shatterbox
