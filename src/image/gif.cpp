#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "image/byte_reader.hpp"
#include "image/decoders.hpp"

namespace shatterbox {
namespace {

constexpr std::uint8_t kExtension = '!';
constexpr std::uint8_t kFrame = ',';
constexpr std::uint8_t kTrailer = ';';

struct Layout {
    Pixel size{};
    int transparent_index = NO_TRANSPARENT_COLOR;
    std::string_view screen;  ///< The file's header and palette.
    std::string_view frame;   ///< From the first frame on.
};

void skip_palette(ByteReader& reader, unsigned flags) {
    reader.skip((flags & 0x80U) != 0 ? 6U << (flags & 7U) : 0);
}

void skip_blocks(ByteReader& reader) {
    while (const std::uint8_t length = reader.byte()) {
        reader.skip(length);
    }
}

Pixel read_pair(ByteReader& reader) {
    const std::uint32_t x = reader.little(2);
    return {x, reader.little(2)};
}

/// Follows the records to the trailer, so that a cut in a later frame is noticed too.
Layout read_layout(std::string_view bytes, SizeLimit limit) {
    ByteReader reader(bytes, 6);
    Layout layout{.size = read_pair(reader), .screen = {}, .frame = {}};
    limit.check(std::max(layout.size.x, 1), std::max(layout.size.y, 1));
    skip_palette(reader, byte_at(reader.take(3), 0));
    layout.screen = bytes.substr(0, bytes.size() - reader.rest().size());
    while (true) {
        const std::string_view record = reader.rest();
        const bool before_first = layout.frame.empty();
        const std::uint8_t kind = reader.byte();
        if (kind == kTrailer) {
            return layout;
        }
        if (kind == kExtension) {
            reader.skip(1);
            skip_blocks(reader);
            if (before_first && record.starts_with("!\xf9\x04")) {
                const bool has_transparency = (byte_at(record, 3) & 1U) != 0;
                layout.transparent_index =
                    has_transparency ? byte_at(record, 6) : NO_TRANSPARENT_COLOR;
            }
        } else if (kind == kFrame) {
            const Pixel corner = read_pair(reader);
            const Pixel end = corner + read_pair(reader);
            if (before_first) {
                // As in browsers, the canvas grows to hold the first frame.
                const Pixel size = glm::max(layout.size, end);
                layout.size = limit.check(size.x, size.y);
                layout.frame = record;
            }
            skip_palette(reader, reader.byte());
            reader.skip(1);  // The code size.
            skip_blocks(reader);
        } else if (kind != 0) {  // Some encoders leave zeros between records.
            throw Damaged("it has a record of no known kind");
        }
    }
}

/// Feeds giflib the screen and then the first frame.
int on_read(GifFileType* gif, GifByteType* to, int count) {
    Layout& unread = *static_cast<Layout*>(gif->UserData);
    std::string_view& part = unread.screen.empty() ? unread.frame : unread.screen;
    const std::size_t copied = part.copy(reinterpret_cast<char*>(to), count);
    part.remove_prefix(copied);
    return static_cast<int>(copied);
}

struct GifCloser {
    void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
};

[[noreturn]] void fail(int code) {
    const char* text = GifErrorString(code);
    throw Damaged(text != nullptr ? text : "its first frame cannot be decoded");
}

std::array<Rgba, 256> palette_of(const GifFileType& gif, int transparent_index) {
    const ColorMapObject* map = gif.Image.ColorMap != nullptr ? gif.Image.ColorMap : gif.SColorMap;
    if (map == nullptr) {
        throw Damaged("it has no palette");
    }
    std::array<Rgba, 256> palette{};
    palette.fill({0, 0, 0, 255});
    for (int i = 0; i < map->ColorCount; ++i) {
        palette.at(i) = {map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue, 255};
    }
    if (transparent_index != NO_TRANSPARENT_COLOR) {
        palette.at(transparent_index).a = 0;
    }
    return palette;
}

std::vector<int> stored_row_order(const GifImageDesc& frame) {
    using Passes = std::vector<std::pair<int, int>>;  // First row and step.
    std::vector<int> rows;
    for (const auto& [first, step] :
         frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
        for (int y = first; y < frame.Height; y += step) {
            rows.push_back(frame.Top + y);
        }
    }
    return rows;
}

}  // namespace

bool is_gif(std::string_view bytes) {
    return bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a");
}

Image decode_gif(std::string_view bytes, SizeLimit limit) {
    Layout layout = read_layout(bytes, limit);
    if (layout.frame.empty()) {
        throw Damaged("it has no frame");
    }
    int code = 0;
    const std::unique_ptr<GifFileType, GifCloser> gif(DGifOpen(&layout, on_read, &code));
    if (!gif) {
        fail(code);
    }
    GifRecordType record{};
    if (DGifGetRecordType(gif.get(), &record) != GIF_OK || DGifGetImageDesc(gif.get()) != GIF_OK) {
        fail(gif->Error);
    }
    const GifImageDesc& frame = gif->Image;
    limit.check(frame.Width, frame.Height);
    const std::array<Rgba, 256> palette = palette_of(*gif, layout.transparent_index);
    Image canvas(layout.size);
    std::vector<GifPixelType> indices(frame.Width);
    for (const int y : stored_row_order(frame)) {
        if (DGifGetLine(gif.get(), indices.data(), frame.Width) != GIF_OK) {
            fail(gif->Error);
        }
        std::ranges::transform(indices, canvas.row(y).begin() + frame.Left,
                               [&](GifPixelType index) { return palette[index]; });
    }
    return canvas;
}

}  // namespace shatterbox
