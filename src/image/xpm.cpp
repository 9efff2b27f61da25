#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <optional>
#include <sstream>
#include <string>
#include <unordered_map>

#include "image/byte_reader.hpp"
#include "image/decoders.hpp"

namespace shatterbox {
namespace {

/// The file is an array of strings in C.
std::string_view next_string(ByteReader& reader) {
    while (true) {
        if (reader.rest().starts_with("/*")) {
            reader.skip(reader.rest().find("*/"));
        } else if (reader.byte() == '"') {
            return reader.take_through('"');
        }
    }
}

std::optional<std::uint64_t> number_in(std::string_view digits, int base) {
    std::uint64_t number = 0;
    const auto [end, fault] =
        std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    return fault == std::errc() && end == digits.data() + digits.size() ? std::optional(number)
                                                                        : std::nullopt;
}

/// One to four hexadecimal digits for each channel.
Rgba colour_in(std::string_view digits) {
    const std::optional<std::uint64_t> rgb = number_in(digits, 16);
    if (!rgb || digits.size() % 3 != 0 || digits.size() > 12) {
        throw Damaged("a colour's digits are wrong");
    }
    const std::size_t bits = digits.size() / 3 * 4;
    const std::uint64_t max = (std::uint64_t{1} << bits) - 1;
    return {to_level(*rgb >> 2 * bits, max), to_level(*rgb >> bits & max, max),
            to_level(*rgb & max, max), 255};
}

/// Of X11's many names, the primary colours and the greys.
Rgba colour_named(std::string name) {
    constexpr auto kNames =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"black", "000"},
                                                                      {"white", "fff"},
                                                                      {"red", "f00"},
                                                                      {"green", "0f0"},
                                                                      {"blue", "00f"},
                                                                      {"cyan", "0ff"},
                                                                      {"magenta", "f0f"},
                                                                      {"yellow", "ff0"},
                                                                      {"gray", "bebebe"},
                                                                      {"grey", "bebebe"}});
    std::ranges::transform(name, name.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
    if (name == "none") {
        return {};
    }
    if (name.starts_with('#')) {
        return colour_in(name.substr(1));
    }
    for (const auto& [known, digits] : kNames) {
        if (name == known) {
            return colour_in(digits);
        }
    }
    const bool is_grey = name.starts_with("gray") || name.starts_with("grey");
    if (const std::uint64_t percent = is_grey ? number_in(name.substr(4), 10).value_or(101) : 101;
        percent <= 100) {
        const std::uint8_t level = to_level(percent, 100);
        return {level, level, level, 255};
    }
    throw Refused("it is an XPM file with a colour name that is not supported; save it as PNG");
}

/// A definition gives a name for each kind of display: colour, grey, four greys or monochrome.
Rgba colour_defined(std::string_view definition) {
    constexpr auto kKeys = std::to_array<std::string_view>({"c", "g", "g4", "m", "s"});
    std::array<std::string, kKeys.size()> names;
    std::string* name = &names.back();
    std::istringstream words{std::string(definition)};
    for (std::string word; words >> word;) {
        if (const auto key = std::ranges::find(kKeys, word); key != kKeys.end()) {
            name = &names.at(key - kKeys.begin());
        } else {
            *name += word;
        }
    }
    return colour_named(*std::find_if_not(names.begin(), names.end() - 1, std::ranges::empty));
}

}  // namespace

bool is_xpm(std::string_view bytes) {
    return bytes.starts_with("/* XPM */");
}

Image decode_xpm(std::string_view bytes, SizeLimit limit) {
    ByteReader reader(bytes);
    Pixel stated{};
    int colours = 0;
    std::uint16_t letters = 0;  // For each pixel.
    std::istringstream(std::string(next_string(reader))) >> stated.x >> stated.y >> colours >>
        letters;
    const Pixel size = limit.check(stated.x, stated.y);
    if (letters == 0) {
        throw Damaged("its header is incomplete");
    }
    reader.require(std::uint64_t{letters} * size.x * size.y);
    std::unordered_map<std::string_view, Rgba> palette;
    for (int i = 0; i < colours; ++i) {
        ByteReader line(next_string(reader));
        const std::string_view code = line.take(letters);
        palette[code] = colour_defined(line.rest());
    }
    Image image(size);
    for (int y = 0; y < size.y; ++y) {
        ByteReader line(next_string(reader));
        for (Rgba& pixel : image.row(y)) {
            const auto entry = palette.find(line.take(letters));
            if (entry == palette.end()) {
                throw Damaged("a pixel is not in its palette");
            }
            pixel = entry->second;
        }
    }
    reader.take_through('}');
    return image;
}

}  // namespace shatterbox
