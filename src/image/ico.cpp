#include <utility>

#include "image/byte_reader.hpp"
#include "image/decoders.hpp"

namespace shatterbox {
namespace {

constexpr std::string_view kIcon("\0\0\1\0", 4);
constexpr std::string_view kCursor("\0\0\2\0", 4);

unsigned side_of(std::uint8_t stated) {
    return stated == 0 ? 256 : stated;
}

}  // namespace

// A TGA file or a video may start in the same way, but its first entry would lie in the directory.
bool is_ico(std::string_view bytes) {
    if ((!bytes.starts_with(kIcon) && !bytes.starts_with(kCursor)) || bytes.size() < 22 ||
        has_at(bytes, 4, "ftyp")) {
        return false;
    }
    const std::uint32_t count = ByteReader(bytes, 4).little(2);
    return count > 0 && ByteReader(bytes, 18).little(4) >= 6 + 16 * count;
}

// Of the sizes that it holds, the largest; of those, the one with the most bytes.
Image decode_ico(std::string_view bytes, SizeLimit limit) {
    ByteReader directory(bytes, 4);
    std::string_view best;
    unsigned best_area = 0;
    for (std::uint32_t count = directory.little(2); count > 0; --count) {
        const std::string_view sides = directory.take(8);
        const unsigned area = side_of(byte_at(sides, 0)) * side_of(byte_at(sides, 1));
        const std::uint32_t length = directory.little(4);
        const std::string_view entry = ByteReader(bytes, directory.little(4)).take(length);
        if (std::pair(area, entry.size()) > std::pair(best_area, best.size())) {
            best = entry;
            best_area = area;
        }
    }
    return is_png(best) ? decode_png(best, limit) : decode_icon_bitmap(best, limit);
}

}  // namespace shatterbox
