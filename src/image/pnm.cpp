#include <algorithm>
#include <array>
#include <charconv>

#include "image/byte_reader.hpp"
#include "image/decoders.hpp"

namespace shatterbox {
namespace {

constexpr std::string_view kBlanks = " \t\r\n\v\f";

struct Header {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t channels = 1;
    std::uint32_t max = 1;
    bool is_text = false;
    bool is_bitmap = false;  ///< One bit a pixel, and 1 is black.
};

void skip_blanks_and_comments(ByteReader& reader) {
    while (true) {
        reader.skip(reader.rest().find_first_not_of(kBlanks));
        if (!reader.rest().starts_with('#')) {
            return;
        }
        reader.skip(reader.rest().find_first_of("\r\n"));
    }
}

/// A word must have a blank after it, or it may have been cut short.
std::string_view read_word(ByteReader& reader) {
    skip_blanks_and_comments(reader);
    return reader.take(reader.rest().find_first_of(" \t\r\n\v\f#"));
}

std::uint32_t to_number(std::string_view word) {
    std::uint32_t number = 0;
    const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (fault != std::errc() || end != word.data() + word.size()) {
        throw Damaged("it has something else where a number should be");
    }
    return number;
}

std::uint32_t read_number(ByteReader& reader) {
    return to_number(read_word(reader));
}

Header read_pam_header(ByteReader& reader) {
    Header header;
    for (std::string_view key; (key = read_word(reader)) != "ENDHDR";) {
        if (key == "WIDTH") {
            header.width = read_number(reader);
        } else if (key == "HEIGHT") {
            header.height = read_number(reader);
        } else if (key == "DEPTH") {
            header.channels = read_number(reader);
        } else if (key == "MAXVAL") {
            header.max = read_number(reader);
        } else if (key.starts_with("CMYK")) {
            throw Refused("it is a PAM file in CMYK; save it as PNG");
        }
    }
    return header;
}

Header read_header(ByteReader& reader) {
    const int type = reader.take(2)[1] - '0';
    if (type == 7) {
        return read_pam_header(reader);
    }
    Header header{.width = read_number(reader),
                  .height = read_number(reader),
                  .channels = type % 3 == 0 ? 3U : 1U,
                  .is_text = type <= 3,
                  .is_bitmap = type % 3 == 1};
    header.max = header.is_bitmap ? 1 : read_number(reader);
    return header;
}

/// Of the row's text, or of its bytes in `stored`.
std::uint8_t read_level(ByteReader& reader, std::string_view stored, std::size_t index,
                        const Header& header) {
    std::uint32_t sample = 0;
    if (header.is_text && header.is_bitmap) {
        skip_blanks_and_comments(reader);
        sample = to_number(reader.take(1));
    } else if (header.is_text) {
        sample = read_number(reader);
    } else if (header.max == 255) {
        return byte_at(stored, index);
    } else {
        const unsigned bits = header.max > 255 ? 16 : 8;
        sample = packed_sample(unsigned_data(stored), index, header.is_bitmap ? 1 : bits);
    }
    if (sample > header.max) {
        throw Damaged("a sample is above its maximum");
    }
    return to_level(header.is_bitmap ? 1 - sample : sample, header.max);
}

}  // namespace

bool is_pnm(std::string_view bytes) {
    return bytes.size() >= 3 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '7' &&
           (bytes[2] == '#' || kBlanks.find(bytes[2]) != std::string_view::npos);
}

Image decode_pnm(std::string_view bytes, SizeLimit limit) {
    ByteReader reader(bytes);
    const Header header = read_header(reader);
    const Pixel size = limit.check(header.width, header.height);
    if (header.channels < 1 || header.channels > 4 || header.max < 1 || header.max > 0xffff) {
        throw Damaged("its depth is not possible");
    }
    reader.skip(1);  // The blank that ends the header.
    const std::size_t samples = std::size_t{header.width} * header.channels;
    const std::size_t sample_bytes = header.max > 255 ? 2 : 1;
    const std::size_t stride = header.is_bitmap ? (samples + 7) / 8 : samples * sample_bytes;
    reader.require((header.is_text ? samples : stride) * size.y);

    Image image(size);
    const bool has_alpha = header.channels % 2 == 0;
    for (int y = 0; y < size.y; ++y) {
        const std::string_view stored = reader.take(header.is_text ? 0 : stride);
        std::size_t index = 0;
        const auto next = [&] { return read_level(reader, stored, index++, header); };
        for (Rgba& pixel : image.row(y)) {
            const std::uint8_t first = next();
            pixel = header.channels >= 3 ? Rgba{first, next(), next()} : Rgba{first, first, first};
            pixel.a = has_alpha ? next() : std::uint8_t{255};
        }
    }
    return image;
}

}  // namespace shatterbox
