#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>

#include <bit>
#include <cstring>

#include "image/decoders/decoders.hpp"

namespace shatterbox {

void ensure(bool is_sound, std::string_view fault) {
    if (!is_sound) {
        throw Damaged(std::string(fault.substr(0, fault.find('\n'))));
    }
}

void ensure_whole(bool is_whole) {
    if (!is_whole) {
        throw Truncated();
    }
}

void refuse_if(bool is_unreadable, std::string_view why) {
    if (is_unreadable) {
        throw Refused(std::string(why));
    }
}

Pixel Request::check(std::int64_t width, std::int64_t height) const {
    constexpr std::int64_t kSide = kMaxImageSide;
    ensure(width > 0 && height > 0, fmt::format("its size is {}x{}", width, height));
    if (width > kSide || height > kSide || width * height > max_pixels) {
        Refused refusal(fmt::format(
            "it is {}x{} pixels, and the limit is {} a side and {:g} megapixels; scale it down",
            width, height, kSide, static_cast<double>(max_pixels) / 1e6));
        refusal.stated_pixels = std::min(width, kSide) * std::min(height, kSide);
        throw Refused(refusal);
    }
    return {width, height};
}

Pixel Request::read_size(ByteReader& reader, unsigned side_bytes) const {
    const std::uint32_t width = reader.big(side_bytes);
    return check(width, reader.big(side_bytes));
}

bool Request::wants(const Picture& shown) const {
    return frame == 0 ? shown.image.shows_anything() : shown.frame == frame;
}

Masks plain_masks(unsigned bits, bool has_alpha) {
    return bits <= 16 ? Masks{0x7c00, 0x3e0, 0x1f, has_alpha && bits == 16 ? 0x8000U : 0}
                      : Masks{0xff0000, 0xff00, 0xff, has_alpha && bits == 32 ? 0xff000000 : 0};
}

Rgba unpacked(std::uint32_t value, const Masks& masks) {
    const auto level = [value](std::uint32_t mask, std::uint8_t if_absent) {
        const int shift = std::countr_zero(mask);
        return mask == 0 ? if_absent : to_level((value & mask) >> shift, mask >> shift);
    };
    return {level(masks[0], 0), level(masks[1], 0), level(masks[2], 0), level(masks[3], 255)};
}

Image copied_rows(const void* first, std::size_t stride, Pixel size) {
    Image image(size);
    for (int y = 0; y < size.y; ++y) {
        std::memcpy(image.row(y).data(), static_cast<const char*>(first) + y * stride, 4 * size.x);
    }
    return image;
}

Image tone_mapped_rows(const void* first, std::size_t stride, Pixel size, const ToneMap& map) {
    Image image(size);
    std::vector<std::uint16_t> samples(4 * size.x);
    for (int y = 0; y < size.y; ++y) {
        std::memcpy(samples.data(), static_cast<const char*>(first) + y * stride, 8 * size.x);
        map.apply(samples, image.row(y));
    }
    return image;
}

bool fill_unused_alpha(Image& image) {
    const bool is_unused = !image.shows_anything();
    for (Rgba& pixel : is_unused ? image.pixels() : std::span<Rgba>()) {
        pixel.a = 255;
    }
    return is_unused;
}

std::string unpacked_runs(std::string_view packed, std::size_t length) {
    std::string bytes;
    for (ByteReader runs(packed); bytes.size() < length;) {
        if (const unsigned code = runs.byte(); code < 128) {
            bytes += runs.take(code + 1);
        } else if (code > 128) {
            bytes.append(257 - code, runs.take(1)[0]);
        }
    }
    return bytes;
}

std::string inflated(std::string_view packed, std::size_t max_bytes, bool must_be_sound) {
    z_stream stream{};
    stream.next_in = unsigned_data(packed);
    stream.avail_in = static_cast<uInt>(packed.size());
    int status = inflateInit2(&stream, 32 + MAX_WBITS);  // With either header.
    const Owned<z_stream, inflateEnd> started(&stream);
    std::string bytes;
    for (std::array<char, 16384> block{}; status == Z_OK && bytes.size() <= max_bytes;) {
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = block.size();
        status = inflate(&stream, Z_NO_FLUSH);
        bytes.append(block.data(), block.size() - stream.avail_out);
    }
    ensure_whole(!must_be_sound || status != Z_BUF_ERROR);
    ensure(!must_be_sound || status == Z_OK || status == Z_STREAM_END, "it cannot be unpacked");
    return bytes;
}

}  // namespace shatterbox
