// SDL2_image flattens GIMP's files, but trusts them. So each part that it will read is checked
// first.

#include <SDL_image.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "image/byte_reader.hpp"
#include "image/decoders.hpp"
#include "image/sdl_loader.hpp"

namespace shatterbox {
namespace {

constexpr std::string_view kSignature = "gimp xcf ";
constexpr int kTileSide = 64;
constexpr std::uint32_t kPalette = 1;
constexpr std::uint32_t kCompression = 17;

[[noreturn]] void refuse() {
    throw Refused(
        "it is a GIMP document (XCF) with high bit depth, zlib compression or a newer version; "
        "export it as PNG");
}

class XcfChecker {
public:
    XcfChecker(std::string_view bytes, SizeLimit limit) : bytes_(bytes), limit_(limit) {}

    void check() {
        ByteReader reader(bytes_, kSignature.size());
        const std::string_view version = reader.take(5).substr(1, 3);  // "file" is version 0.
        std::from_chars(version.data(), version.data() + version.size(), version_);
        read_size(reader);
        const unsigned colour_bytes = reader.big(4) == 0 ? 3 : 1;
        // Version 4 numbers 8-bit colour 0; later ones number it 100 or 150.
        if ((version_ >= 4 && reader.big(4) > (version_ == 4 ? 0 : 150)) || version_ > 19) {
            refuse();
        }
        read_properties(reader);
        for (ByteReader layer : read_list(reader)) {
            const Pixel size = read_size(layer);
            layer.skip(4);  // Its type.
            check_drawable(layer, size, colour_bytes);
            if (const std::uint64_t mask = read_offset(layer); mask != 0) {
                check_channel(ByteReader(bytes_, mask));
            }
        }
        for (const ByteReader& channel : read_list(reader)) {
            check_channel(channel);
        }
    }

private:
    Pixel read_size(ByteReader& reader) const {
        const std::uint32_t width = reader.big(4);
        return limit_.check(width, reader.big(4));
    }

    std::uint64_t read_offset(ByteReader& reader) const {
        const std::uint64_t high = version_ >= 11 ? reader.big(4) : 0;
        return high << 32U | reader.big(4);
    }

    std::vector<ByteReader> read_list(ByteReader& reader) const {
        std::vector<ByteReader> places;
        while (const std::uint64_t offset = read_offset(reader)) {
            places.emplace_back(bytes_, offset);
        }
        return places;
    }

    void read_properties(ByteReader& reader) {
        while (const std::uint32_t type = reader.big(4)) {
            ByteReader value(reader.take(reader.big(4)));
            if (type == kPalette) {
                value.require(3 * std::uint64_t{value.big(4)});
            } else if (type == kCompression) {
                compression_ = value.byte();
            }
        }
        reader.skip(4);
        if (compression_ > 1) {
            refuse();
        }
    }

    void check_channel(ByteReader channel) {
        const Pixel size = read_size(channel);
        check_drawable(channel, size, 1);
    }

    /// `reader` is at the name of a layer or a channel.
    void check_drawable(ByteReader& reader, Pixel size, unsigned colour_bytes) {
        reader.skip(reader.big(4));
        read_properties(reader);
        ByteReader hierarchy(bytes_, read_offset(reader));
        const Pixel stated = read_size(hierarchy);
        const unsigned pixel_bytes = hierarchy.big(4);
        const std::vector<ByteReader> levels = read_list(hierarchy);
        if (stated != size || levels.empty() || pixel_bytes - colour_bytes > 1) {
            throw Damaged("a layer does not match its pixels");
        }
        ByteReader(levels.back()).skip(12);  // GIMP writes unused levels after the tiles.
        check_tiles(levels.front(), size, pixel_bytes);
    }

    void check_tiles(ByteReader level, Pixel size, unsigned pixel_bytes) const {
        const Pixel stated = read_size(level);
        std::vector<ByteReader> tiles = read_list(level);
        const Pixel grid = (size + kTileSide - 1) / kTileSide;
        if (stated != size || std::ssize(tiles) != grid.x * grid.y) {
            throw Damaged("a layer does not match its tiles");
        }
        for (int i = 0; i < grid.x * grid.y; ++i) {
            const Pixel tile =
                glm::min(size - Pixel(i % grid.x, i / grid.x) * kTileSide, kTileSide);
            for (unsigned plane = 0; plane < pixel_bytes; ++plane) {
                skip_plane(tiles[i], tile.x * tile.y);
            }
        }
    }

    void skip_plane(ByteReader& tile, unsigned samples) const {
        if (compression_ == 0) {
            tile.skip(samples);
            return;
        }
        while (samples > 0) {
            const unsigned code = tile.byte();
            const bool repeats = code < 128;
            const unsigned short_count = repeats ? code + 1 : 256 - code;
            const unsigned count = short_count == 128 ? tile.big(2) : short_count;
            if (count == 0 || count > samples) {
                throw Damaged("a run lies outside its tile");
            }
            tile.skip(repeats ? 1 : count);
            samples -= count;
        }
    }

    std::string_view bytes_;
    SizeLimit limit_;
    int version_ = 0;
    int compression_ = 0;
};

}  // namespace

bool is_xcf(std::string_view bytes) {
    return bytes.starts_with(kSignature);
}

Image decode_xcf(std::string_view bytes, SizeLimit limit) {
    XcfChecker(bytes, limit).check();
    // The loader cannot tell how long a layer's last tile is, and asks for the most it could be.
    return load_with_sdl(bytes, IMG_LoadXCF_RW, ShortRead::IsHarmless);
}

}  // namespace shatterbox
