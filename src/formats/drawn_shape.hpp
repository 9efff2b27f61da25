#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "image/image.hpp"

namespace shatterbox {

/// A plain shape in one colour. As a picture's source it is "builtin:box:300x100:#rrggbb".
struct DrawnShape {
    /// A wedge rises to the right.
    static constexpr auto kForms = std::to_array<std::string_view>({"box", "disc", "wedge"});
    static constexpr int kShortestSide = 4;
    static constexpr int kLongestSide = 2000;

    std::size_t form = 0;
    Pixel size{};
    Rgba colour{};

    /// Nothing unless it starts with a form's name and a colon. Throws Error if the rest is wrong.
    static std::optional<DrawnShape> of_source(std::string_view source);
    [[nodiscard]] std::string source() const;
    [[nodiscard]] Image draw() const;
};

/// The source of a clear sheet of that size, such as "builtin:sheet:1920x1080".
std::string sheet_source(Pixel size);
/// Its pixels, or nothing if the source names no clear sheet. Throws Error if the size is wrong.
std::optional<Image> draw_sheet(std::string_view source);

}  // namespace shatterbox
