#include <algorithm>
#include <array>

#include "image/byte_reader.hpp"
#include "image/decoders.hpp"

namespace shatterbox {
namespace {

constexpr std::string_view kEndMarker("\0\0\0\0\0\0\0\1", 8);
constexpr int kLongestRun = 62;

// A code's kind is in its top two bits, except for these two.
constexpr int kRgb = 0xfe;
constexpr int kRgba = 0xff;
enum class Kind : std::uint8_t { Recent, SmallStep, GreenStep, Run };

Rgba stepped(Rgba colour, int red, int green, int blue) {
    return {static_cast<std::uint8_t>(colour.r + red), static_cast<std::uint8_t>(colour.g + green),
            static_cast<std::uint8_t>(colour.b + blue), colour.a};
}

}  // namespace

bool is_qoi(std::string_view bytes) {
    return bytes.starts_with("qoif");
}

Image decode_qoi(std::string_view bytes, SizeLimit limit) {
    ByteReader reader(bytes, 4);
    const std::uint32_t width = reader.big(4);
    const Pixel size = limit.check(width, reader.big(4));
    reader.skip(2);  // The channel count and colour space do not change the coding.
    reader.require(size.x * size.y / kLongestRun);

    Image image(size);
    std::array<Rgba, 64> recent{};
    Rgba colour{0, 0, 0, 255};
    for (std::span<Rgba> rest = image.pixels(); !rest.empty();) {
        const int code = reader.byte();
        const auto kind = static_cast<Kind>(code / 64);
        const int value = code % 64;
        std::size_t count = 1;
        if (code >= kRgb) {
            colour = {reader.byte(), reader.byte(), reader.byte(),
                      code == kRgba ? reader.byte() : colour.a};
        } else if (kind == Kind::Recent) {
            colour = recent[value];
        } else if (kind == Kind::SmallStep) {
            colour = stepped(colour, value / 16 - 2, value / 4 % 4 - 2, value % 4 - 2);
        } else if (kind == Kind::GreenStep) {
            const int green = value - 32;
            const int others = reader.byte();
            colour = stepped(colour, green + others / 16 - 8, green, green + others % 16 - 8);
        } else {
            count = std::min<std::size_t>(value + 1, rest.size());
        }
        recent[(colour.r * 3 + colour.g * 5 + colour.b * 7 + colour.a * 11) % 64] = colour;
        std::ranges::fill(rest.first(count), colour);
        rest = rest.subspan(count);
    }
    if (reader.take(kEndMarker.size()) != kEndMarker) {
        throw Damaged("its pixels do not end where they should");
    }
    return image;
}

}  // namespace shatterbox
