#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "image/image.hpp"

namespace shatterbox {

/// Starts the source of a picture that is drawn from words.
constexpr std::string_view kTextPrefix = "text:";

enum class Alignment : std::uint8_t { Left, Centre, Right };
constexpr auto kAlignmentNames = std::to_array<std::string_view>({"left", "center", "right"});

/// Where the lines of a text lie in its picture, in pixels.
struct TextMetrics {
    double cap_height = 0;
    /// From the top of a capital in the first line to the baseline of the last, so it is the same
    /// whichever letters they have. It is as wide as the ink.
    Bounds body{};
};

/// Words in one colour. As a picture's source they are "text:WORDS" or "text:#rrggbb:WORDS".
struct Lettering {
    struct Drawing {
        Image image;
        TextMetrics metrics;
    };

    std::string words;  ///< A line end, or a backslash and an n, starts a new line.
    Rgba colour{255, 255, 255, 255};

    static Lettering of_source(std::string_view source);
    [[nodiscard]] std::string source() const;
    /// `font` is as for find_font, or empty for the one that is compiled in. Throws FontError if it
    /// is missing or damaged, and Error if the words cannot be drawn.
    [[nodiscard]] Drawing draw(const std::string& font = {},
                               Alignment alignment = Alignment::Centre) const;

    bool operator==(const Lettering&) const = default;
};

}  // namespace shatterbox
