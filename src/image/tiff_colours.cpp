#include "image/tiff_colours.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "image/decoding.hpp"

namespace shatterbox {
namespace {

/// CMYK, alpha and a few spot colours. More would only multiply the memory that a strip takes.
constexpr unsigned kMaxSamples = 16;

unsigned channels_of(unsigned photometric) {
    switch (photometric) {
        case PHOTOMETRIC_MINISBLACK:
        case PHOTOMETRIC_MINISWHITE:
        case PHOTOMETRIC_PALETTE:
            return 1;
        case PHOTOMETRIC_RGB:
        case PHOTOMETRIC_CIELAB:
            return 3;
        case PHOTOMETRIC_SEPARATED:
            return 4;
        default:
            return 0;
    }
}

float from_half(std::uint32_t half) {
    const auto exponent = static_cast<int>(half >> 10U & 31U);
    const float size = std::ldexp(static_cast<float>((half & 1023U) + 1024), exponent - 25);
    return half >= 0x8000 ? -size : size;  // Subnormals come out wrong, but far below one level.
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
    const auto encoded = [](double light) {
        const double srgb =
            light > 0.0031308 ? 1.055 * std::pow(light, 1 / 2.4) - 0.055 : 12.92 * light;
        return static_cast<std::uint8_t>(std::lround(std::clamp(srgb, 0.0, 1.0) * 255));
    };
    return {encoded(3.13386 * x - 1.61687 * y - 0.49061 * z),
            encoded(-0.97877 * x + 1.91614 * y + 0.03345 * z),
            encoded(0.07195 * x - 0.22899 * y + 1.40524 * z)};
}

template <class Word>
Word word_at(const std::uint8_t* row, std::size_t index) {
    Word word = 0;
    std::memcpy(&word, row + index * sizeof word, sizeof word);
    return word;
}

}  // namespace

std::optional<TiffColours> TiffColours::of(const TiffFile& file) {
    TiffColours colours;
    colours.format_ = file.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    colours.bits_ = file.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    colours.samples_ = file.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    colours.separate_ = file.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    colours.photometric_ = file.tag<std::uint16_t>(
        TIFFTAG_PHOTOMETRIC, colours.samples_ >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    if (colours.photometric_ == PHOTOMETRIC_YCBCR && !colours.separate_ &&
        file.tag<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG) {
        TIFFSetField(file.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        colours.photometric_ = PHOTOMETRIC_RGB;
    }
    colours.channels_ = channels_of(colours.photometric_);
    if (colours.channels_ == 0) {
        return std::nullopt;
    }
    const bool is_word = colours.bits_ == 16 || colours.bits_ == 32;
    const bool is_readable =
        colours.format_ == SAMPLEFORMAT_IEEEFP
            ? is_word
            : colours.format_ <= SAMPLEFORMAT_VOID && (is_word || colours.bits_ < 16);
    if (!is_readable || colours.bits_ == 0 || colours.samples_ < colours.channels_ ||
        colours.samples_ > kMaxSamples) {
        throw Refused("its kind of TIFF samples is not supported; save it as 8-bit or 16-bit RGB");
    }
    colours.read_alpha(file);
    if (colours.photometric_ == PHOTOMETRIC_PALETTE) {
        colours.read_palette(file);
    }
    return colours;
}

// An extra sample of no stated meaning is a saved selection or a spot colour.
void TiffColours::read_alpha(const TiffFile& file) {
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
    const unsigned kind = count > 0 ? kinds[0] : EXTRASAMPLE_UNSPECIFIED;
    has_alpha_ =
        samples_ > channels_ && (kind != EXTRASAMPLE_UNSPECIFIED || file.has_unnamed_samples());
    premultiplied_ = has_alpha_ && kind == EXTRASAMPLE_ASSOCALPHA;
}

void TiffColours::read_palette(const TiffFile& file) {
    const std::uint16_t* red = nullptr;
    const std::uint16_t* green = nullptr;
    const std::uint16_t* blue = nullptr;
    if (bits_ > 16 || TIFFGetField(file.get(), TIFFTAG_COLORMAP, &red, &green, &blue) == 0) {
        throw Damaged("it has no palette");
    }
    palette_.resize(std::size_t{1} << bits_);
    unsigned max = 255;  // Some programs write 8-bit levels where 16 are due.
    for (std::size_t i = 0; i < palette_.size(); ++i) {
        max = std::max({red[i], green[i], blue[i]}) > 255 ? 0xffff : max;
    }
    for (std::size_t i = 0; i < palette_.size(); ++i) {
        palette_[i] = {to_level(red[i], max), to_level(green[i], max), to_level(blue[i], max), 255};
    }
}

// libtiff has put whole words in this machine's byte order.
inline std::uint32_t TiffColours::sample(const std::uint8_t* row, std::size_t index) const {
    switch (bits_) {
        case 8:
            return row[index];
        case 16:
            return word_at<std::uint16_t>(row, index);
        case 32:
            return word_at<std::uint32_t>(row, index);
        default:
            return packed_sample(row, index, bits_);
    }
}

inline std::uint8_t TiffColours::level(std::uint32_t sample) const {
    if (format_ == SAMPLEFORMAT_IEEEFP) {
        const float share = bits_ == 16 ? from_half(sample) : std::bit_cast<float>(sample);
        return static_cast<std::uint8_t>(share > 0 ? std::lround(std::min(share, 1.0F) * 255) : 0);
    }
    if (format_ == SAMPLEFORMAT_INT) {
        sample ^= 1U << (bits_ - 1);
    }
    if (bits_ == 8) {
        return static_cast<std::uint8_t>(sample);
    }
    return bits_ == 16 ? to_level(sample, 0xffff)
                       : to_level(sample, (std::uint64_t{1} << bits_) - 1);
}

void TiffColours::convert(std::span<const std::uint8_t* const> rows, std::span<Rgba> pixels) const {
    for (std::size_t x = 0; x < pixels.size(); ++x) {
        const auto stored = [&](unsigned channel) {
            return separate_ ? sample(rows[channel], x) : sample(rows[0], x * samples_ + channel);
        };
        const auto at = [&](unsigned channel) { return level(stored(channel)); };
        Rgba colour;
        if (photometric_ == PHOTOMETRIC_RGB) {
            colour = {at(0), at(1), at(2)};
        } else if (photometric_ == PHOTOMETRIC_PALETTE) {
            colour = palette_[stored(0)];
        } else if (photometric_ == PHOTOMETRIC_CIELAB) {
            const auto high_byte = [&](unsigned channel) {
                return static_cast<std::uint8_t>(std::uint64_t{stored(channel)} << 8U >> bits_);
            };
            colour = from_lab(at(0), high_byte(1), high_byte(2));
        } else if (photometric_ == PHOTOMETRIC_SEPARATED) {
            colour = from_inks(255 - at(0), 255 - at(1), 255 - at(2), 255 - at(3));
        } else {
            const auto grey = static_cast<std::uint8_t>(
                photometric_ == PHOTOMETRIC_MINISWHITE ? 255 - at(0) : at(0));
            colour = {grey, grey, grey};
        }
        colour.a = has_alpha_ ? at(channels_) : std::uint8_t{255};
        pixels[x] = premultiplied_ ? unpremultiplied(colour) : colour;
    }
}

}  // namespace shatterbox
