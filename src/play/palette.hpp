#pragma once

#include <optional>
#include <string_view>

namespace shatterbox {

/// How a built-in picture is placed, unless the player says otherwise.
struct PaletteEntry {
    std::string_view name;
    std::string_view material;
    double size = 0;  ///< Metres high, or twice that wide.
};

std::optional<PaletteEntry> palette_entry(std::string_view name);

}  // namespace shatterbox
