#include "image/colour_name.hpp"

#include <fmt/core.h>

#include <charconv>

namespace shatterbox {

std::optional<Rgba> colour_named(std::string_view name) {
    std::uint32_t rgb = 0;
    const char* end = name.data() + name.size();
    if (name.size() != 7 || name[0] != '#' || std::from_chars(&name[1], end, rgb, 16).ptr != end) {
        return std::nullopt;
    }
    return Rgba{static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
                static_cast<std::uint8_t>(rgb), 255};
}

std::string name_of(Rgba colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
}

}  // namespace shatterbox
