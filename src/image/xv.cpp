#include <algorithm>
#include <sstream>
#include <string>

#include "image/byte_reader.hpp"
#include "image/decoders.hpp"

namespace shatterbox {

bool is_xv(std::string_view bytes) {
    return bytes.starts_with("P7 332");
}

Image decode_xv(std::string_view bytes, SizeLimit limit) {
    ByteReader reader(bytes, bytes.find("#END_OF_COMMENTS"));
    reader.take_through('\n');
    Pixel stated{};
    std::istringstream(std::string(reader.take_through('\n'))) >> stated.x >> stated.y;
    const Pixel size = limit.check(stated.x, stated.y);
    const std::string_view stored = reader.take(size.x * size.y);
    Image image(size);
    std::ranges::transform(stored, image.pixels().begin(), [](unsigned char rgb) {
        return Rgba{to_level(rgb / 32, 7), to_level(rgb / 4 % 8, 7), to_level(rgb % 4, 3), 255};
    });
    return image;
}

}  // namespace shatterbox
