#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "platform/error.hpp"
#include "text/font_place.hpp"

namespace shatterbox {

struct InstalledFont {
    FontPlace place;
    std::string family;
    std::string name;  ///< With its style, as in "DejaVu Serif Bold".
    std::string postscript_name;
    int oddness = 0;  ///< How far it is from its family's regular style.
};

/// The font cannot be found or read, so the text could still be drawn in another.
class FontError : public Error {
public:
    using Error::Error;
};

/// In order of name. They are looked for once, which may take a second.
std::span<const InstalledFont> installed_fonts();

std::vector<std::string> font_extensions();

/// Whether it is meant as a file, by its extension or its folder, and not as a font's name.
bool names_font_file(std::string_view font);

/// `font` is a file, or the name of an installed font or family in any letter case. Throws
/// FontError if there is no such name.
FontPlace find_font(const std::string& font);

/// What is wanted of a font that stands in where another lacks a letter.
struct FontNeed {
    std::u32string_view letters;
    bool is_bold = false;
    bool needs_colour = false;
};

/// Offers the installed fonts that meet the need, the best first, until `take` returns true.
void offer_fonts(const FontNeed& need, const std::function<bool(const FontPlace&)>& take);

}  // namespace shatterbox
