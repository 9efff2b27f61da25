#pragma once

#include <string>
#include <string_view>

#include "image/image.hpp"

namespace shatterbox {

/// Words in one colour. As a picture's source they are "text:WORDS" or "text:#rrggbb:WORDS".
struct Lettering {
    std::string words;  ///< A line end, or a backslash and an n, starts a new line.
    Rgba colour{255, 255, 255, 255};

    static Lettering of_source(std::string_view source);
    [[nodiscard]] std::string source() const;
    /// In the bold font that is compiled in. Throws Error if that lacks a letter.
    [[nodiscard]] Image draw() const;
};

}  // namespace shatterbox
