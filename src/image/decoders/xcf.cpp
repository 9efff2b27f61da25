// GIMP's own format. Its visible layers are laid over one another, all in the normal mode.
// SDL2_image ignores opacity, masks and groups, and ffmpeg lacks the format.

#include <map>

#include "image/decoders/decoders.hpp"
#include "platform/numbers.hpp"

namespace shatterbox {
namespace {

constexpr int kTileSide = 64;
constexpr std::uint32_t kPalette = 1, kOpacity = 6, kVisible = 8, kApplyMask = 11, kOffsets = 15,
                        kCompression = 17, kParasites = 21, kIsGroup = 29, kPathInGroups = 30;

/// The document, a layer or a mask.
struct Item {
    Pixel size{};
    std::map<std::uint32_t, std::string_view> properties{};
    unsigned pixel_bytes = 0;
    std::vector<ByteReader> tiles{};

    void read_properties(ByteReader& reader) {
        while (const std::uint32_t type = reader.big(4)) {
            properties[type] = reader.take(reader.big(4));
        }
        reader.skip(4);
    }
    std::uint32_t number(std::uint32_t type, std::uint32_t otherwise, std::size_t index = 0) {
        return properties.contains(type) ? ByteReader(properties[type], 4 * index).big(4)
                                         : otherwise;
    }
};

struct Xcf : Item {
    Request request{};
    int version = 0;
    unsigned model = 0;  ///< RGB, grey or indexed.

    std::uint64_t read_offset(ByteReader& reader) const {
        const std::uint64_t high = version >= 11 ? reader.big(4) : 0;
        return high << 32U | reader.big(4);
    }
    std::vector<ByteReader> read_list(ByteReader& reader) const {
        std::vector<ByteReader> places;
        while (const std::uint64_t offset = read_offset(reader)) {
            places.emplace_back(request.bytes, offset);
        }
        return places;
    }
};

Item read_item(const Xcf& file, ByteReader& reader, bool is_layer) {
    Item item{file.request.read_size(reader, 4)};
    reader.skip(is_layer ? 4 : 0);  // Its type.
    reader.skip(reader.big(4));     // Its name.
    item.read_properties(reader);
    ByteReader hierarchy(file.request.bytes, file.read_offset(reader));
    hierarchy.skip(8);  // The size again.
    item.pixel_bytes = hierarchy.big(4);
    std::vector<ByteReader> levels = file.read_list(hierarchy);
    const unsigned colour_bytes = is_layer && file.model == 0 ? 3 : 1;
    ensure(!levels.empty() && item.pixel_bytes - colour_bytes <= 1, "a layer has no pixels");
    levels.back().require(12);  // GIMP writes unused levels after the tiles.
    levels.front().skip(8);
    item.tiles = file.read_list(levels.front());
    const Pixel grid = (item.size + kTileSide - 1) / kTileSide;
    ensure(std::ssize(item.tiles) == grid.x * grid.y, "a layer does not match its tiles");
    return item;
}

/// With runs, each byte of a pixel has its own.
std::string unpack_tile(Xcf& file, const Item& item, int index, Pixel size) {
    ByteReader tile = item.tiles[index];
    std::string samples(size.x * size.y * item.pixel_bytes, '\0');
    if (const std::string_view how = file.properties[kCompression]; !how.starts_with('\1')) {
        const std::string all =
            how.starts_with('\2') ? inflated(tile.rest(), samples.size(), true) : "";
        return std::string((how.starts_with('\2') ? ByteReader(all) : tile).take(samples.size()));
    }
    for (std::size_t plane = 0, at = 0; plane < item.pixel_bytes;
         at = at < samples.size() ? at : ++plane) {
        const unsigned code = tile.byte();
        const unsigned short_count = code < 128 ? code + 1 : 256 - code;
        const unsigned count = short_count == 128 ? tile.big(2) : short_count;
        ensure(count > 0 && at + (count - 1) * item.pixel_bytes < samples.size(),
               "a run is too long");
        const std::string_view values = tile.take(code < 128 ? 1 : count);
        for (unsigned i = 0; i < count; ++i, at += item.pixel_bytes) {
            samples[at] = values[i % values.size()];
        }
    }
    return samples;
}

Rgba read_colour(const Xcf& file, std::string_view palette, std::string_view stored) {
    ByteReader pixel(stored);
    const std::uint8_t first = pixel.byte();
    Rgba colour =
        file.model == 0 ? Rgba{first, pixel.byte(), pixel.byte()} : Rgba{first, first, first};
    colour.a = pixel.rest().empty() ? 255 : pixel.byte();
    if (file.model == 2 && colour.a > 0) {
        ensure(4 + 3U * first < palette.size(), "a pixel is not in its palette");
        ByteReader entry(palette, 4 + 3U * first);
        colour = {entry.byte(), entry.byte(), entry.byte(), colour.a};
    }
    return colour;
}

void lay_over(Rgba top, double opacity, Rgba& bottom) {
    const double share = top.a * opacity;
    const double alpha = share + bottom.a * (1 - share / 255);
    const auto mixed = [&](int over, int under) {
        return to_level(std::lround(under + (share > 0 ? (over - under) * share / alpha : 0)));
    };
    bottom = {mixed(top.r, bottom.r), mixed(top.g, bottom.g), mixed(top.b, bottom.b),
              to_level(std::lround(alpha))};
}

/// `place` is where the layer's mask is named.
void draw_layer(Xcf& file, Item& layer, ByteReader place, double opacity, Image& canvas) {
    ByteReader mask_place(file.request.bytes, file.read_offset(place));
    const bool has_mask =
        mask_place.rest().size() < file.request.bytes.size() && layer.number(kApplyMask, 1) != 0;
    const Item mask = has_mask ? read_item(file, mask_place, false) : Item{layer.size};
    ensure(mask.size == layer.size, "a layer does not match its mask");
    const Pixel offset =
        glm::min(Pixel(layer.number(kOffsets, 0), layer.number(kOffsets, 0, 1)), kMaxImageSide);
    const std::string_view palette = file.properties[kPalette];
    const int columns = (layer.size.x + kTileSide - 1) / kTileSide;
    for (int index = 0; opacity > 0 && index < std::ssize(layer.tiles); ++index) {
        const Pixel corner = Pixel(index % columns, index / columns) * kTileSide;
        const Pixel tile = glm::min(layer.size - corner, kTileSide);
        const std::string samples = unpack_tile(file, layer, index, tile);
        const std::string shares = has_mask ? unpack_tile(file, mask, index, tile) : "";
        ByteReader pixels(samples);
        for (int i = 0; i < tile.x * tile.y; ++i) {
            const Rgba colour = read_colour(file, palette, pixels.take(layer.pixel_bytes));
            const double share = has_mask ? unsigned_data(shares)[i] / 255.0 : 1;
            const Pixel at = offset + corner + Pixel(i % tile.x, i / tile.x);
            if (at == glm::clamp(at, Pixel(0), canvas.size() - 1)) {
                lay_over(colour, opacity * share, canvas.row(at.y)[at.x]);
            }
        }
    }
}

}  // namespace

Picture decode_xcf(const Request& request) {
    ByteReader reader(request.bytes, 10);
    const double version = parse_number(reader.take(4).substr(0, 3)).value_or(0);  // Or "file".
    Xcf file{{}, request, static_cast<int>(std::min(version, 999.0))};
    file.size = request.read_size(reader, 4);
    file.model = std::min(reader.big(4), 2U);
    // Version 4 numbers 8-bit sRGB 0, and later ones number it 150.
    refuse_if(file.version >= 4 && reader.big(4) != (file.version == 4 ? 0 : 150),
              "it is a GIMP document (XCF) of high bit depth or linear light; export it as PNG");
    file.read_properties(reader);
    std::vector<std::tuple<Item, ByteReader, double>> layers;  // From the bottom up.
    std::map<std::size_t, double> opacity_at_depth{{0, 1}};
    for (ByteReader place : file.read_list(reader)) {
        Item layer = read_item(file, place, true);
        const auto depth = std::max<std::size_t>(layer.properties[kPathInGroups].size() / 4, 1);
        const double own = std::min(layer.number(kOpacity, 255), 255U) / 255.0;
        const bool is_hidden = layer.number(kVisible, 1) == 0;
        opacity_at_depth[depth] = is_hidden ? 0 : own * opacity_at_depth[depth - 1];
        layers.emplace(layers.begin(), layer, place,
                       layer.properties.contains(kIsGroup) ? 0 : opacity_at_depth[depth]);
    }
    for (ByteReader channel : file.read_list(reader)) {
        read_item(file, channel, false);  // Not shown, but it may have been cut.
    }
    Picture picture{Image(file.size)};
    for (auto& [layer, place, opacity] : layers) {
        draw_layer(file, layer, place, opacity, picture.image);
    }
    if (const std::string_view notes = file.properties[kParasites];
        has_within(notes, "\ficc-profile")) {
        ByteReader profile(notes, notes.find("\ficc-profile") + 17);  // After its flags.
        picture.profile = profile.take(profile.big(4));
    }
    return picture;
}

}  // namespace shatterbox
