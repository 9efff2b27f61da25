#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

#include "image/image.hpp"

// Parts from which tests put picture files together, sound or not.
namespace shatterbox {

using Numbers = std::initializer_list<std::int64_t>;

/// Each number as `width` bytes.
std::string little(int width, Numbers numbers);
std::string big(int width, Numbers numbers);
inline std::string octets(Numbers numbers) {
    return little(1, numbers);
}

/// Rows of letters: Red, Green, Blue, White, blacK, '-' mid grey, '.' clear, 'r' faint dark red.
Image drawn(std::initializer_list<std::string_view> rows);

/// Each pixel as a square, which lossy coding keeps apart from its neighbours.
Image enlarged(const Image& image, int factor);

std::string exif_block(int orientation);

std::string png_chunk(const std::string& type, const std::string& data);
/// `rows` have their filter bytes. `chunks` go before them.
std::string png_file(Pixel size, int depth, int colour_type, const std::string& rows,
                     const std::string& chunks = "", bool interlaced = false);

enum class JpegKind : std::uint8_t { Baseline, Progressive, Grey, AdobeCmyk, AdobeYcck, PlainCmyk };
std::string jpeg_file(const Image& image, JpegKind kind, const std::string& exif = "");

std::string riff_chunk(const std::string& type, const std::string& data);
/// A lossless picture's chunk.
std::string webp_frame(const Image& image);
std::string webp_file(Pixel size, int flags, const std::string& chunks);

/// One frame, whose `indices` are digits from 0 to 3 in stored order.
std::string gif_frame(Pixel corner, Pixel size, const std::string& indices,
                      bool interlaced = false);
/// Its palette is red, green, blue and white.
std::string gif_file(Pixel size, const std::string& records);

/// `extra` is the masks or the palette.
std::string bmp_info(Pixel size, int bits, int coding, const std::string& extra, int colours = 0);
std::string bmp_file(const std::string& info, const std::string& pixels);

std::string tga_file(Pixel size, int type, int bits, int flags, const std::string& data,
                     int palette_length = 0);

using TiffTags = std::map<int, std::vector<std::int64_t>>;
/// Uncompressed. `blocks` are the tiles if the tags give a tile size, or else the strips.
std::string tiff_file(Pixel size, TiffTags tags, const std::vector<std::string>& blocks);

/// RGBA, in one run-length coded tile.
struct XcfLayer {
    Pixel size;
    std::string tile;
    std::string properties{};
};
std::string xcf_file(Pixel size, const std::vector<XcfLayer>& from_top,
                     const std::string& properties = "");

struct PsdParts {
    int mode = 3;  ///< 1 is grey, 2 indexed, 3 RGB and 4 CMYK.
    int channels = 3;
    int bits = 8;
    std::string pixels{};  ///< With their packing.
    bool has_alpha = false;
    std::string resources{};
    std::string palette{};
};
std::string psd_resource(int id, const std::string& data);
std::string psd_file(Pixel size, const PsdParts& parts);

std::string zlib_stream(const std::string& bytes);
std::string gzipped(const std::string& text);

}  // namespace shatterbox
