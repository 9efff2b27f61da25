// libtiff gives the samples. Its own conversion, which SDL2_image uses, loses precision under
// alpha, and has no floats.

#include <tiffio.h>

#include <bit>
#include <cstdio>
#include <glm/gtc/color_space.hpp>
#include <glm/packing.hpp>

#include "image/decoders/decoders.hpp"

namespace shatterbox {
namespace {

/// Later pages are only checked for a cut, which is not worth a long wait.
constexpr int kMaxPages = 4096;

/// A file in memory, and libtiff's complaints about it, which stay off the terminal.
struct TiffFile {
    std::string_view bytes;
    std::uint64_t offset = 0;
    bool ran_out = false;
    bool has_unnamed_samples = false;
    std::string complaint{};

    void expect(bool succeeded) const {
        ensure_whole(!ran_out);
        ensure(succeeded && complaint.empty(),
               complaint.empty() ? "its pixels cannot be decoded" : complaint);
    }
};

tmsize_t on_tiff_read(thandle_t handle, void* to, tmsize_t count) {
    auto& file = *static_cast<TiffFile*>(handle);
    const std::size_t copied = file.bytes.copy(
        static_cast<char*>(to), count, std::min<std::uint64_t>(file.offset, file.bytes.size()));
    file.offset += copied;
    file.ran_out = file.ran_out || std::cmp_less(copied, count);
    return static_cast<tmsize_t>(copied);
}

toff_t on_seek(thandle_t handle, toff_t offset, int whence) {
    auto& file = *static_cast<TiffFile*>(handle);
    const toff_t end_or_start = whence == SEEK_END ? file.bytes.size() : 0;
    return file.offset = (whence == SEEK_CUR ? file.offset : end_or_start) + offset;
}

/// The fax, JPEG and PackBits codecs only warn when they make up pixels.
template <bool IsError>
[[gnu::format(printf, 4, 0)]] int on_complaint(TIFF*, void* handle, const char*, const char* format,
                                               va_list values) {
    constexpr std::array kSigns{"remature", "bad Huffman", "Line length", "Discarding",
                                "lack of data"};
    auto& file = *static_cast<TiffFile*>(handle);
    std::array<char, 256> words{};
    std::vsnprintf(words.data(), words.size(), format, values);
    const auto has = [&](const char* sign) { return has_within(words.data(), sign); };
    file.complaint = IsError || std::ranges::any_of(kSigns, has) ? words.data() : file.complaint;
    file.has_unnamed_samples = file.has_unnamed_samples || has("Sum of Photometric");
    return 1;  // Handled, so libtiff does not print it.
}

#if TIFFLIB_VERSION >= 20221213  // 4.5 brought handlers for each file.
TIFF* open_watched(TiffFile& file, auto... steps) {
    const Owned<TIFFOpenOptions, TIFFOpenOptionsFree> options(TIFFOpenOptionsAlloc());
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_complaint<true>, &file);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_complaint<false>, &file);
    return TIFFClientOpenExt("TIFF", "rm", &file, steps..., options.get());
}
#else
/// The program opens no TIFF but here, so a handle is one of ours.
template <bool IsError>
[[gnu::format(printf, 3, 0)]] void on_any_complaint(thandle_t handle, const char* part,
                                                    const char* format, va_list values) {
    if (handle != nullptr) {
        on_complaint<IsError>(nullptr, handle, part, format, values);
    }
}

TIFF* open_watched(TiffFile& file, auto... steps) {
    [[maybe_unused]] static const bool once =
        (TIFFSetErrorHandler(nullptr), TIFFSetErrorHandlerExt(on_any_complaint<true>),
         TIFFSetWarningHandler(nullptr), TIFFSetWarningHandlerExt(on_any_complaint<false>), true);
    return TIFFClientOpen("TIFF", "rm", &file, steps...);
}
#endif

Owned<TIFF, TIFFClose> open(TiffFile& file) {
    const auto no_write = [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; };
    const auto no_close = [](thandle_t) { return 0; };
    const auto size = [](thandle_t self) -> toff_t {
        return static_cast<TiffFile*>(self)->bytes.size();
    };
    Owned<TIFF, TIFFClose> tiff(
        open_watched(file, on_tiff_read, no_write, on_seek, no_close, size, nullptr, nullptr));
    file.complaint = tiff ? "" : file.complaint;
    file.expect(tiff != nullptr);
    return tiff;
}

/// A tag's value or its default, or else `if_absent`. `Value` must be the tag's own type.
template <class Value = std::uint16_t>
Value tag(TIFF* tiff, std::uint32_t id, Value if_absent = {}) {
    TIFFGetFieldDefaulted(tiff, id, &if_absent);
    return if_absent;
}

/// `a` and `b` are signed. The white is D50, as in Photoshop.
Rgba from_lab(std::uint8_t lightness, std::uint8_t a, std::uint8_t b) {
    const auto expanded = [](double root) {
        return root > 6.0 / 29 ? root * root * root : (root - 4.0 / 29) * 108 / 841;
    };
    const double root = (lightness / 2.55 + 16) / 116;
    const double x = 0.96422 * expanded(root + static_cast<std::int8_t>(a) / 500.0);
    const double y = expanded(root);
    const double z = 0.82521 * expanded(root - static_cast<std::int8_t>(b) / 200.0);
    const glm::dvec3 light(3.13386 * x - 1.61687 * y - 0.49061 * z,
                           -0.97877 * x + 1.91614 * y + 0.03345 * z,
                           0.07195 * x - 0.22899 * y + 1.40524 * z);
    const glm::dvec3 rgb = glm::convertLinearToSRGB(light, 2.4);
    return {channel_level(rgb.r), channel_level(rgb.g), channel_level(rgb.b)};
}

std::vector<Rgba> palette_of(TIFF* tiff, unsigned bits) {
    auto [red, green, blue] = std::array<const std::uint16_t*, 3>{};
    if (bits > 16 || TIFFGetField(tiff, TIFFTAG_COLORMAP, &red, &green, &blue) == 0) {
        throw Damaged("it has no palette");
    }
    std::vector<Rgba> palette(std::size_t{1} << bits);
    const auto most = [&](auto* levels) { return std::ranges::max(std::span(levels, 1U << bits)); };
    // Some programs write 8-bit levels where 16 are due.
    const unsigned max = std::max({most(red), most(green), most(blue)}) > 255 ? 0xffff : 255;
    for (std::size_t i = 0; i < palette.size(); ++i) {
        palette[i] = {to_level(red[i], max), to_level(green[i], max), to_level(blue[i], max), 255};
    }
    return palette;
}

/// What a page's samples mean.
struct Colours {
    unsigned format = 0;
    unsigned bits = 0;
    unsigned samples = 0;  ///< For each pixel.
    bool separate = false;
    unsigned photometric = 0;
    unsigned channels = 0;  ///< Those of the samples that are colour; 0 to leave it to libtiff.
    unsigned alpha = EXTRASAMPLE_UNSPECIFIED;  ///< That is a saved selection or a spot colour.
    std::vector<Rgba> palette{};
    Conversion convert_inks{};

    [[nodiscard]] unsigned planes() const { return separate ? channels + std::min(alpha, 1U) : 1; }

    /// libtiff has put whole words in this machine's byte order.
    [[nodiscard]] std::uint32_t sample(const std::uint8_t* row, std::size_t index) const {
        if (bits < 16) {
            return bits == 8 ? row[index] : packed_sample(row, index, bits);
        }
        return bits == 16 ? reinterpret_cast<const std::uint16_t*>(row)[index]
                          : reinterpret_cast<const std::uint32_t*>(row)[index];
    }

    [[nodiscard]] std::uint8_t level(std::uint32_t sample) const {
        if (format == SAMPLEFORMAT_IEEEFP) {
            const float share =
                bits == 16 ? glm::unpackHalf2x16(sample).x : std::bit_cast<float>(sample);
            return to_level(share > 0 ? std::lround(std::min(share, 1.0F) * 255) : 0);
        }
        sample ^= format == SAMPLEFORMAT_INT ? 1U << (bits - 1) : 0;
        return bits == 16 ? to_level(sample, 0xffff) : to_level(sample, (1ULL << bits) - 1);
    }

    /// `row` is that of the first plane, and each other's is `plane_bytes` further on.
    [[nodiscard]] Rgba pixel(const std::uint8_t* row, std::size_t plane_bytes,
                             std::size_t x) const {
        const auto stored = [&](unsigned channel) {
            return separate ? sample(row + channel * plane_bytes, x)
                            : sample(row, x * samples + channel);
        };
        const auto at = [&](unsigned channel) { return level(stored(channel)); };
        const auto lit = [&](unsigned channel) { return to_level(255 - at(channel)); };
        const auto top = [&](unsigned channel) {
            return to_level(std::uint64_t{stored(channel)} << 8U >> bits);
        };
        Rgba colour;
        if (photometric == PHOTOMETRIC_RGB) {
            colour = {at(0), at(1), at(2)};
        } else if (photometric == PHOTOMETRIC_PALETTE) {
            colour = palette[stored(0)];
        } else if (photometric == PHOTOMETRIC_CIELAB) {
            colour = from_lab(at(0), top(1), top(2));
        } else if (photometric == PHOTOMETRIC_SEPARATED) {
            colour = {lit(0), lit(1), lit(2), lit(3)};
            convert_inks({&colour, 1});
        } else {
            colour.r = colour.g = colour.b = photometric == PHOTOMETRIC_MINISWHITE ? lit(0) : at(0);
        }
        colour.a = alpha != EXTRASAMPLE_UNSPECIFIED ? at(channels) : std::uint8_t{255};
        return alpha == EXTRASAMPLE_ASSOCALPHA ? unpremultiplied(colour) : colour;
    }
};

Colours colours_of(TIFF* tiff, const TiffFile& file, std::string_view profile) {
    constexpr std::array<unsigned, 10> kChannels{1, 1, 3, 1, 0, 4, 0, 0, 3, 0};  // By photometric.
    constexpr unsigned kMaxSamples = 16;  // More would only multiply the memory that a strip takes.
    Colours its{tag(tiff, TIFFTAG_SAMPLEFORMAT), tag(tiff, TIFFTAG_BITSPERSAMPLE),
                tag(tiff, TIFFTAG_SAMPLESPERPIXEL),
                tag(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE};
    its.photometric = tag<std::uint16_t>(
        tiff, TIFFTAG_PHOTOMETRIC, its.samples >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    its.channels = kChannels.at(std::min(its.photometric, 9U));
    const bool is_short = its.bits > 0 && its.bits < 16 && its.format != SAMPLEFORMAT_IEEEFP;
    const bool is_known = (its.bits == 16 || its.bits == 32 || is_short) &&
                          its.format <= SAMPLEFORMAT_VOID && its.samples <= kMaxSamples;
    refuse_if(its.channels > 0 && (!is_known || its.samples < its.channels),
              "its kind of TIFF samples is not supported; save it as 8-bit or 16-bit RGB");
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    const unsigned unnamed = file.has_unnamed_samples ? EXTRASAMPLE_UNASSALPHA : 0;
    its.alpha = its.samples > its.channels ? std::max(count > 0 ? *kinds : 0U, unnamed) : 0;
    its.palette = its.photometric == PHOTOMETRIC_PALETTE ? palette_of(tiff, its.bits) : its.palette;
    its.convert_inks = ink_converter(profile);
    return its;
}

void require_all_pages(std::string_view bytes) {
    TiffFile file{bytes};
    const auto owned = open(file);
    TIFF* tiff = owned.get();
    for (int page = 0; page == 0 || (page < kMaxPages && TIFFReadDirectory(tiff) != 0); ++page) {
        const auto count = TIFFIsTiled(tiff) != 0 ? TIFFNumberOfTiles : TIFFNumberOfStrips;
        for (std::uint32_t i = 0; i < count(tiff) && i < bytes.size(); ++i) {
            ByteReader(bytes, TIFFGetStrileOffset(tiff, i)).skip(TIFFGetStrileByteCount(tiff, i));
        }
    }
    ensure_whole(!file.ran_out);
}

/// `block` is the size of a tile or a strip.
void read_samples(TIFF* tiff, const TiffFile& file, const Colours& colours, Pixel block,
                  Image& image) {
    const bool tiled = TIFFIsTiled(tiff) != 0;
    const auto read = tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    const tmsize_t stride = tiled ? TIFFTileRowSize(tiff) : TIFFScanlineSize(tiff);
    file.expect(stride > 0);
    const tmsize_t length = stride * block.y;
    std::vector<std::uint8_t> planes(length * colours.planes());
    const Pixel grid = (image.size() + block - 1) / block;
    for (int index = 0; index < grid.x * grid.y; ++index) {
        for (unsigned plane = 0; plane < colours.planes(); ++plane) {
            const std::uint32_t place = plane * grid.x * grid.y + index;
            file.expect(read(tiff, place, &planes[plane * length], length) > 0);
        }
        const Pixel at = Pixel(index % grid.x, index / grid.x) * block;
        const Pixel used = glm::min(block, image.size() - at);
        for (int y = 0; y < used.y; ++y) {
            for (int x = 0; x < used.x; ++x) {
                image.row(at.y + y)[at.x + x] = colours.pixel(&planes[y * stride], length, x);
            }
        }
    }
}

/// For YCbCr and LogLuv, which have no alpha for libtiff to premultiply.
void read_converted(TIFF* tiff, const TiffFile& file, Picture& picture) {
    std::array<char, 1024> obstacle{};
    refuse_if(TIFFRGBAImageOK(tiff, obstacle.data()) == 0, "its colours are unknown; use RGB");
    // Asking for the file's own orientation gets the rows as they are stored.
    Image& image = picture.image;
    auto* words = reinterpret_cast<std::uint32_t*>(image.pixels().data());
    file.expect(TIFFReadRGBAImageOriented(tiff, image.size().x, image.size().y, words,
                                          picture.orientation, 1) != 0);
    for (Rgba& pixel : image.pixels()) {
        pixel = unpacked(std::bit_cast<std::uint32_t>(pixel), {0xff, 0xff00, 0xff0000, 0});
    }
}

}  // namespace

Picture decode_tiff(const Request& request) {
    TiffFile file{request.bytes};
    const auto owned = open(file);
    TIFF* tiff = owned.get();
    refuse_if(tag<const std::uint8_t*>(tiff, TIFFTAG_DNGVERSION) != nullptr ||
                  tag(tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_CFA,
              "it is a camera raw file (DNG); export it as JPEG, PNG or TIFF");
    refuse_if(TIFFIsCODECConfigured(tag(tiff, TIFFTAG_COMPRESSION)) == 0,
              "its TIFF compression is not supported; save it with LZW or ZIP");
    const auto size_in = [&](std::uint32_t width, std::uint32_t height) {
        return request.check(tag<std::uint32_t>(tiff, width), tag<std::uint32_t>(tiff, height));
    };
    const Pixel size = size_in(TIFFTAG_IMAGEWIDTH, TIFFTAG_IMAGELENGTH);
    const std::int64_t rows = tag<std::uint32_t>(tiff, TIFFTAG_ROWSPERSTRIP);
    const Pixel block = TIFFIsTiled(tiff) != 0
                            ? size_in(TIFFTAG_TILEWIDTH, TIFFTAG_TILELENGTH)
                            : Pixel(size.x, std::clamp<std::int64_t>(rows, 1, size.y));
    require_all_pages(request.bytes);
    Picture picture{Image(size), {}, tag(tiff, TIFFTAG_ORIENTATION)};
    const char* profile = nullptr;
    if (std::uint32_t length = 0; TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &length, &profile) != 0) {
        picture.profile.assign(profile, length);
    }
    const Colours colours = colours_of(tiff, file, picture.profile);
    file.complaint.clear();  // From here on it is about the pixels.
    colours.channels > 0 ? read_samples(tiff, file, colours, block, picture.image)
                         : read_converted(tiff, file, picture);
    return picture;
}

}  // namespace shatterbox
