// GIMP's own format. Its visible layers are laid over one another, all in the normal mode.

#include <zlib.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "image/byte_reader.hpp"
#include "image/decoders.hpp"

namespace shatterbox {
namespace {

constexpr std::string_view kSignature = "gimp xcf ";
constexpr int kTileSide = 64;
constexpr std::size_t kMaxGroupDepth = 64;

constexpr std::uint32_t kPalette = 1;
constexpr std::uint32_t kOpacity = 6;
constexpr std::uint32_t kVisible = 8;
constexpr std::uint32_t kApplyMask = 11;
constexpr std::uint32_t kOffsets = 15;
constexpr std::uint32_t kCompression = 17;
constexpr std::uint32_t kIsGroup = 29;
constexpr std::uint32_t kPathInGroups = 30;

enum class Model : std::uint8_t { Rgb, Grey, Indexed };
enum class Compression : std::uint8_t { None, Runs, Zlib };

/// Those of the document, of a layer or of a mask.
struct Properties {
    std::string_view palette{};
    Compression compression = Compression::None;
    double opacity = 1;
    bool visible = true;
    bool applies_mask = true;
    bool is_group = false;
    std::size_t depth = 0;  ///< How many groups it is in.
    Pixel offset{};
};

struct Drawable {
    Pixel size{};
    Properties properties{};
    unsigned pixel_bytes = 0;
    std::vector<ByteReader> tiles{};
};

struct Layer {
    Drawable pixels;
    Drawable mask{};  ///< With no tiles if it has none.
};

Properties read_properties(ByteReader& reader) {
    Properties properties;
    while (const std::uint32_t type = reader.big(4)) {
        ByteReader value(reader.take(reader.big(4)));
        if (type == kPalette) {
            properties.palette = value.take(3 * std::uint64_t{value.big(4)});
        } else if (type == kCompression) {
            properties.compression = static_cast<Compression>(value.byte());
        } else if (type == kOpacity) {
            properties.opacity = std::min(value.big(4), 255U) / 255.0;
        } else if (type == kVisible) {
            properties.visible = value.big(4) != 0;
        } else if (type == kApplyMask) {
            properties.applies_mask = value.big(4) != 0;
        } else if (type == kIsGroup) {
            properties.is_group = true;
        } else if (type == kPathInGroups) {
            properties.depth =
                std::clamp<std::size_t>(value.rest().size() / 4, 1, kMaxGroupDepth) - 1;
        } else if (type == kOffsets) {
            constexpr int kFarOutside = 1 << 20;
            properties.offset =
                glm::clamp(Pixel{value.big(4), value.big(4)}, -kFarOutside, kFarOutside);
        }
    }
    reader.skip(4);
    return properties;
}

/// Each byte of a pixel has runs of its own.
void unpack_runs(ByteReader tile, std::span<std::uint8_t> samples, unsigned pixel_bytes) {
    for (unsigned plane = 0; plane < pixel_bytes; ++plane) {
        for (std::size_t at = plane; at < samples.size();) {
            const unsigned code = tile.byte();
            const bool repeats = code < 128;
            const unsigned short_count = repeats ? code + 1 : 256 - code;
            const unsigned count = short_count == 128 ? tile.big(2) : short_count;
            if (count == 0 || at + (count - 1) * pixel_bytes >= samples.size()) {
                throw Damaged("a run lies outside its tile");
            }
            const std::string_view values = tile.take(repeats ? 1 : count);
            for (unsigned i = 0; i < count; ++i, at += pixel_bytes) {
                samples[at] = byte_at(values, repeats ? 0 : i);
            }
        }
    }
}

void unpack_zlib(std::string_view tile, std::span<std::uint8_t> samples) {
    uLongf length = samples.size();
    uLong used = tile.size();
    if (uncompress2(samples.data(), &length, unsigned_data(tile), &used) != Z_OK ||
        length != samples.size()) {
        if (used == tile.size()) {
            throw Truncated();
        }
        throw Damaged("a tile cannot be unpacked");
    }
}

Rgba laid_over(Rgba top, double opacity, Rgba bottom) {
    const double top_share = top.a * opacity;
    const double alpha = top_share + bottom.a * (1 - top_share / 255);
    if (top_share <= 0) {
        return bottom;
    }
    const auto mixed = [&](int over, int under) {
        return static_cast<std::uint8_t>(std::lround(under + (over - under) * top_share / alpha));
    };
    return {mixed(top.r, bottom.r), mixed(top.g, bottom.g), mixed(top.b, bottom.b),
            static_cast<std::uint8_t>(std::lround(alpha))};
}

class XcfReader {
public:
    XcfReader(std::string_view bytes, SizeLimit limit) : bytes_(bytes), limit_(limit) {}

    Image read() {
        ByteReader reader(bytes_, kSignature.size());
        const std::string_view version = reader.take(5).substr(1, 3);  // "file" is version 0.
        std::from_chars(version.data(), version.data() + version.size(), version_);
        const Pixel size = read_size(reader);
        model_ = static_cast<Model>(std::min(reader.big(4), 2U));
        // Version 4 numbers 8-bit sRGB 0, and later ones number it 150.
        if (version_ >= 4 && reader.big(4) != (version_ == 4 ? 0 : 150)) {
            throw Refused(
                "it is a GIMP document (XCF) of high bit depth or linear light; export it as PNG");
        }
        document_ = read_properties(reader);
        const std::vector<Layer> layers = read_layers(reader);
        for (ByteReader channel : read_list(reader)) {
            read_drawable(channel, false);  // Not shown, but it may have been cut.
        }
        Image canvas(size);
        for (std::size_t i = layers.size(); i > 0; --i) {
            draw(layers[i - 1], canvas);
        }
        return canvas;
    }

private:
    [[nodiscard]] unsigned colour_bytes() const { return model_ == Model::Rgb ? 3 : 1; }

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

    /// The visible ones from the top down, each with the opacity of its groups.
    std::vector<Layer> read_layers(ByteReader& reader) const {
        std::vector<Layer> layers;
        std::array<double, kMaxGroupDepth + 1> opacity_at_depth{1};
        for (ByteReader place : read_list(reader)) {
            Layer layer{read_drawable(place, true)};
            Properties& properties = layer.pixels.properties;
            if (const std::uint64_t offset = read_offset(place);
                offset != 0 && properties.applies_mask) {
                ByteReader mask(bytes_, offset);
                layer.mask = read_drawable(mask, false);
                if (layer.mask.size != layer.pixels.size) {
                    throw Damaged("a layer does not match its mask");
                }
            }
            properties.opacity *= properties.visible ? opacity_at_depth.at(properties.depth) : 0;
            if (properties.is_group) {
                opacity_at_depth.at(properties.depth + 1) = properties.opacity;
            } else if (properties.opacity > 0) {
                layers.push_back(std::move(layer));
            }
        }
        return layers;
    }

    Drawable read_drawable(ByteReader& reader, bool is_layer) const {
        Drawable drawable{read_size(reader)};
        reader.skip(is_layer ? 4 : 0);  // Its type.
        reader.skip(reader.big(4));     // Its name.
        drawable.properties = read_properties(reader);
        ByteReader hierarchy(bytes_, read_offset(reader));
        hierarchy.skip(8);  // The size again.
        drawable.pixel_bytes = hierarchy.big(4);
        std::vector<ByteReader> levels = read_list(hierarchy);
        if (levels.empty() || drawable.pixel_bytes - (is_layer ? colour_bytes() : 1) > 1) {
            throw Damaged("a layer does not match its pixels");
        }
        levels.back().require(12);  // GIMP writes unused levels after the tiles.
        levels.front().skip(8);
        drawable.tiles = read_list(levels.front());
        const Pixel grid = (drawable.size + kTileSide - 1) / kTileSide;
        if (std::ssize(drawable.tiles) != grid.x * grid.y) {
            throw Damaged("a layer does not match its tiles");
        }
        return drawable;
    }

    [[nodiscard]] std::vector<std::uint8_t> unpack(const Drawable& drawable, int index,
                                                   Pixel size) const {
        ByteReader tile = drawable.tiles[index];
        std::vector<std::uint8_t> samples(size.x * size.y * drawable.pixel_bytes);
        if (document_.compression == Compression::None) {
            std::ranges::copy(tile.take(samples.size()), samples.begin());
        } else if (document_.compression == Compression::Runs) {
            unpack_runs(tile, samples, drawable.pixel_bytes);
        } else {
            unpack_zlib(tile.rest(), samples);
        }
        return samples;
    }

    [[nodiscard]] Rgba colour_of(std::span<const std::uint8_t> pixel) const {
        const std::uint8_t alpha = pixel.size() > colour_bytes() ? pixel.back() : 255;
        if (model_ == Model::Rgb) {
            return {pixel[0], pixel[1], pixel[2], alpha};
        }
        if (model_ == Model::Grey || alpha == 0) {
            return {pixel[0], pixel[0], pixel[0], alpha};
        }
        if (3U * pixel[0] >= document_.palette.size()) {
            throw Damaged("a pixel is not in its palette");
        }
        ByteReader entry(document_.palette, 3U * pixel[0]);
        return {entry.byte(), entry.byte(), entry.byte(), alpha};
    }

    void draw(const Layer& layer, Image& canvas) const {
        const auto& [size, properties, pixel_bytes, tiles] = layer.pixels;
        const int columns = (size.x + kTileSide - 1) / kTileSide;
        for (int index = 0; index < std::ssize(tiles); ++index) {
            const Pixel corner = Pixel(index % columns, index / columns) * kTileSide;
            const Pixel tile = glm::min(size - corner, kTileSide);
            const std::vector<std::uint8_t> samples = unpack(layer.pixels, index, tile);
            const auto mask = layer.mask.tiles.empty() ? std::vector<std::uint8_t>()
                                                       : unpack(layer.mask, index, tile);
            for (int i = 0; i < tile.x * tile.y; ++i) {
                const Pixel at = properties.offset + corner + Pixel(i % tile.x, i / tile.x);
                if (at == glm::clamp(at, Pixel(0), canvas.size() - 1)) {
                    Rgba& pixel = canvas.row(at.y)[at.x];
                    pixel = laid_over(
                        colour_of(std::span(samples).subspan(i * pixel_bytes, pixel_bytes)),
                        properties.opacity * (mask.empty() ? 1 : mask[i] / 255.0), pixel);
                }
            }
        }
    }

    std::string_view bytes_;
    SizeLimit limit_;
    int version_ = 0;
    Model model_ = Model::Rgb;
    Properties document_;
};

}  // namespace

bool is_xcf(std::string_view bytes) {
    return bytes.starts_with(kSignature);
}

Image decode_xcf(std::string_view bytes, SizeLimit limit) {
    return XcfReader(bytes, limit).read();
}

}  // namespace shatterbox
