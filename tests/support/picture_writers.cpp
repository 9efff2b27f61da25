#include "support/picture_writers.hpp"

#include <webp/encode.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdio>

// It needs <cstdio> before it.
#include <jpeglib.h>

namespace shatterbox {
namespace {

const Bytef* data_of(std::string_view bytes) {
    return reinterpret_cast<const Bytef*>(bytes.data());
}

std::int64_t checksum(const std::string& bytes) {
    return static_cast<std::int64_t>(crc32_z(0, data_of(bytes), bytes.size()));
}

/// Black is the black ink alone.
Rgba inks_of(Rgba colour, bool inverted) {
    const Rgba light = colour == Rgba{0, 0, 0, 255} ? Rgba{255, 255, 255, 0} : colour;
    const auto ink = [&](int level) {
        return static_cast<std::uint8_t>(inverted ? level : 255 - level);
    };
    return {ink(light.r), ink(light.g), ink(light.b), ink(light.a)};
}

}  // namespace

std::string little(int width, Numbers numbers) {
    std::string bytes;
    for (const std::int64_t number : numbers) {
        for (int i = 0; i < width; ++i) {
            bytes += static_cast<char>(number >> 8 * i);
        }
    }
    return bytes;
}

std::string big(int width, Numbers numbers) {
    std::string bytes = little(width, numbers);
    for (auto number = bytes.begin(); number != bytes.end(); number += width) {
        std::reverse(number, number + width);
    }
    return bytes;
}

Image drawn(std::initializer_list<std::string_view> rows) {
    const std::map<char, Rgba> colours{{'R', {255, 0, 0, 255}}, {'G', {0, 255, 0, 255}},
                                       {'B', {0, 0, 255, 255}}, {'W', {255, 255, 255, 255}},
                                       {'K', {0, 0, 0, 255}},   {'-', {128, 128, 128, 255}},
                                       {'.', {0, 0, 0, 0}},     {'r', {170, 0, 0, 3}}};
    Image image({rows.begin()->size(), rows.size()});
    auto pixel = image.pixels().begin();
    for (const std::string_view row : rows) {
        for (const char letter : row) {
            *pixel++ = colours.at(letter);
        }
    }
    return image;
}

Image enlarged(const Image& image, int factor) {
    Image large(image.size() * factor);
    for (int y = 0; y < large.size().y; ++y) {
        for (int x = 0; x < large.size().x; ++x) {
            large.row(y)[x] = image.row(y / factor)[x / factor];
        }
    }
    return large;
}

std::string exif_block(int orientation) {
    return "MM" + big(2, {42, 0, 8, 1, 274, 3, 0, 1, orientation, 0, 0, 0});
}

std::string png_chunk(const std::string& type, const std::string& data) {
    return big(4, {std::ssize(data)}) + type + data + big(4, {checksum(type + data)});
}

std::string png_file(Pixel size, int depth, int colour_type, const std::string& rows,
                     const std::string& chunks, bool interlaced) {
    return "\x89PNG\r\n\x1a\n" +
           png_chunk("IHDR", big(4, {size.x, size.y}) +
                                 octets({depth, colour_type, 0, 0, interlaced ? 1 : 0})) +
           chunks + png_chunk("IDAT", zlib_stream(rows)) + png_chunk("IEND", "");
}

std::string jpeg_file(const Image& image, JpegKind kind, const std::string& exif) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    std::string bytes(image.bytes().size() + 4096, '\0');
    auto* buffer = reinterpret_cast<unsigned char*>(bytes.data());
    auto length = static_cast<unsigned long>(bytes.size());
    jpeg_mem_dest(&jpeg, &buffer, &length);
    const bool has_inks = kind >= JpegKind::AdobeCmyk;
    jpeg.image_width = image.size().x;
    jpeg.image_height = image.size().y;
    jpeg.input_components = 4;
    jpeg.in_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_set_defaults(&jpeg);
    if (kind == JpegKind::Grey || kind == JpegKind::AdobeYcck) {
        jpeg_set_colorspace(&jpeg, has_inks ? JCS_YCCK : JCS_GRAYSCALE);
    }
    for (jpeg_component_info& channel : std::span(jpeg.comp_info, jpeg.num_components)) {
        channel.h_samp_factor = channel.v_samp_factor = 1;
    }
    jpeg.write_Adobe_marker = has_inks && kind != JpegKind::PlainCmyk ? TRUE : FALSE;
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (kind == JpegKind::Progressive) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    if (!exif.empty()) {
        const std::string marker = "Exif" + octets({0, 0}) + exif;
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, data_of(marker),
                          static_cast<unsigned>(marker.size()));
    }
    Image stored = image;
    for (Rgba& pixel : stored.pixels()) {
        pixel = has_inks ? inks_of(pixel, kind != JpegKind::PlainCmyk) : pixel;
    }
    for (int y = 0; y < image.size().y; ++y) {
        auto* row = reinterpret_cast<JSAMPROW>(stored.row(y).data());
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return bytes.substr(0, length);
}

std::string riff_chunk(const std::string& type, const std::string& data) {
    return type + little(4, {std::ssize(data)}) + data + std::string(data.size() % 2, '\0');
}

std::string webp_frame(const Image& image) {
    constexpr std::size_t kContainerBytes = 12;
    std::uint8_t* file = nullptr;
    const std::size_t length = WebPEncodeLosslessRGBA(data_of(image.bytes()), image.size().x,
                                                      image.size().y, 4 * image.size().x, &file);
    std::string chunk(file + kContainerBytes, file + length);
    WebPFree(file);
    return chunk;
}

std::string webp_file(Pixel size, int flags, const std::string& chunks) {
    const std::string header = little(4, {flags}) + little(3, {size.x - 1, size.y - 1});
    return riff_chunk("RIFF", "WEBP" + riff_chunk("VP8X", header) + chunks);
}

// With 7-bit indices each code is one byte, until the dictionary has grown by 126.
std::string gif_frame(Pixel corner, Pixel size, const std::string& indices, bool interlaced) {
    std::string codes = "\x80";
    for (const char digit : indices) {
        codes += static_cast<char>(digit - '0');
    }
    codes += '\x81';
    return "," + little(2, {corner.x, corner.y, size.x, size.y}) +
           octets({interlaced ? 0x40 : 0, 7, std::ssize(codes)}) + codes + octets({0});
}

std::string gif_file(Pixel size, const std::string& records) {
    return "GIF89a" + little(2, {size.x, size.y}) + octets({0x81, 0, 0}) +
           big(3, {0xff0000, 0xff00, 0xff, 0xffffff}) + records + ";";
}

std::string bmp_info(Pixel size, int bits, int coding, const std::string& extra, int colours) {
    return little(4, {40, size.x, size.y}) + little(2, {1, bits}) +
           little(4, {coding, 0, 0, 0, colours, 0}) + extra;
}

std::string bmp_file(const std::string& info, const std::string& pixels) {
    const std::int64_t offset = 14 + std::ssize(info);
    return "BM" + little(4, {offset + std::ssize(pixels), 0, offset}) + info + pixels;
}

std::string tga_file(Pixel size, int type, int bits, int flags, const std::string& data,
                     int palette_length) {
    const int palettes = palette_length > 0 ? 1 : 0;
    return octets({0, palettes, type}) + little(2, {0, palette_length}) + octets({24 * palettes}) +
           little(2, {0, 0, size.x, size.y}) + octets({bits, flags}) + data;
}

std::string tiff_file(Pixel size, TiffTags tags, const std::vector<std::string>& blocks) {
    constexpr int kHeaderBytes = 8;
    const bool tiled = tags.contains(322);
    tags[256] = {size.x};
    tags[257] = {size.y};
    std::string body;
    for (const std::string& block : blocks) {
        tags[tiled ? 324 : 273].push_back(kHeaderBytes + std::ssize(body));
        tags[tiled ? 325 : 279].push_back(std::ssize(block));
        body += block;
    }
    std::string directory = little(2, {std::ssize(tags)});
    for (const auto& [tag, values] : tags) {
        directory += little(2, {tag, 4}) +
                     little(4, {std::ssize(values),
                                values.size() == 1 ? values[0] : kHeaderBytes + std::ssize(body)});
        for (const std::int64_t value : values) {
            body += little(4, {value});
        }
    }
    return "II" + little(2, {42}) + little(4, {kHeaderBytes + std::ssize(body)}) + body +
           directory + little(4, {0});
}

std::string xcf_file(Pixel size, const std::vector<XcfLayer>& from_top,
                     const std::string& properties) {
    std::string file = "gimp xcf file" + octets({0}) + big(4, {size.x, size.y, 0, 17, 1}) +
                       octets({1}) + properties + big(4, {0, 0});
    std::size_t slot = file.size();
    file.append(4 * from_top.size() + 8, '\0');
    for (const auto& [extent, tile, own_properties] : from_top) {
        file.replace(slot, 4, big(4, {std::ssize(file)}));
        slot += 4;
        // The layer, with no name; then its hierarchy and its level.
        file += big(4, {extent.x, extent.y, 1, 0}) + own_properties + big(4, {0, 0});
        file += big(4, {std::ssize(file) + 8, 0});
        file += big(4, {extent.x, extent.y, 4, std::ssize(file) + 20, 0});
        file += big(4, {extent.x, extent.y, std::ssize(file) + 16, 0}) + tile;
    }
    return file;
}

std::string psd_resource(int id, const std::string& data) {
    return "8BIM" + big(2, {id, 0}) + big(4, {std::ssize(data)}) + data +
           std::string(data.size() % 2, '\0');
}

std::string psd_file(Pixel size, const PsdParts& parts) {
    const auto section = [](const std::string& data) { return big(4, {std::ssize(data)}) + data; };
    return "8BPS" + big(2, {1, 0, 0, 0, parts.channels}) + big(4, {size.y, size.x}) +
           big(2, {parts.bits, parts.mode}) + section(parts.palette) + section(parts.resources) +
           section(section(big(2, {parts.has_alpha ? -1 : 1}))) + parts.pixels;
}

std::string zlib_stream(const std::string& bytes) {
    uLongf length = compressBound(static_cast<uLong>(bytes.size()));
    std::string packed(length, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &length, data_of(bytes),
             static_cast<uLong>(bytes.size()));
    return packed.substr(0, length);
}

std::string gzipped(const std::string& text) {
    const std::string stream = zlib_stream(text);
    return octets({0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3}) + stream.substr(2, stream.size() - 6) +
           little(4, {checksum(text), std::ssize(text)});
}

}  // namespace shatterbox
