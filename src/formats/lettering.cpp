#include "formats/lettering.hpp"

#include <fmt/core.h>
#include <stb_truetype.h>

#include <vector>

#include "image/colour_name.hpp"
#include "platform/embedded.hpp"
#include "platform/error.hpp"
#include "platform/utf8.hpp"
#include "scene/sprite.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kMostLetters = 400;
constexpr double kLinePixels = 520;
constexpr double kLongestLettering = 3000;  ///< Pixels. Long text is drawn smaller.
constexpr int kClearMargin = 4;

/// In the font's units, with y down.
struct Glyph {
    int index = 0;
    Vec2 origin{};
};

/// Each line is centred on x = 0.
std::vector<Glyph> lay_out(const stbtt_fontinfo& font, const std::u32string& letters,
                           const std::string& name) {
    int ascent = 0;
    int descent = 0;
    stbtt_GetFontVMetrics(&font, &ascent, &descent, nullptr);
    std::vector<Glyph> glyphs;
    std::size_t line_start = 0;
    Vec2 pen(0);
    for (const char32_t letter : letters + U'\n') {
        if (letter == U'\n') {
            for (; line_start < glyphs.size(); ++line_start) {
                glyphs[line_start].origin.x -= pen.x / 2;
            }
            pen = {0, pen.y + 0.9 * (ascent - descent)};
            continue;
        }
        const int index = stbtt_FindGlyphIndex(&font, static_cast<int>(letter));
        if (index == 0) {
            throw Error(
                fmt::format("{}: the font has no letter U+{:04X}; use a picture of the text", name,
                            static_cast<std::uint32_t>(letter)));
        }
        if (glyphs.size() > line_start) {
            pen.x += stbtt_GetGlyphKernAdvance(&font, glyphs.back().index, index);
        }
        glyphs.push_back({index, pen});
        int advance = 0;
        stbtt_GetGlyphHMetrics(&font, index, &advance, nullptr);
        pen.x += advance;
    }
    return glyphs;
}

/// The pixels that it covers. It is empty for a space.
PixelBox box_at(const stbtt_fontinfo& font, const Glyph& glyph, float scale) {
    PixelBox box;
    stbtt_GetGlyphBitmapBox(&font, glyph.index, scale, scale, &box.min.x, &box.min.y, &box.max.x,
                            &box.max.y);
    const Pixel origin = pixel_at(glyph.origin * double{scale});
    return {origin + box.min, origin + box.max};
}

Bounds ink_of(const stbtt_fontinfo& font, const std::vector<Glyph>& glyphs, float scale) {
    Bounds ink;
    for (const Glyph& glyph : glyphs) {
        if (const PixelBox box = box_at(font, glyph, scale); box.size().x > 0) {
            ink.include(Bounds{Vec2(box.min), Vec2(box.max)});
        }
    }
    return ink;
}

}  // namespace

Lettering Lettering::of_source(std::string_view source) {
    constexpr std::size_t kColourLength = 7;
    source.remove_prefix(kTextPrefix.size());
    const std::optional<Rgba> colour = colour_named(source.substr(0, kColourLength));
    return colour && source.substr(kColourLength).starts_with(':')
               ? Lettering{std::string(source.substr(kColourLength + 1)), *colour}
               : Lettering{std::string(source)};
}

std::string Lettering::source() const {
    return fmt::format("{}{}:{}", kTextPrefix, name_of(colour), words);
}

Image Lettering::draw() const {
    const std::string name = fmt::format("{}{}", kTextPrefix, words.substr(0, kMostLetters));
    const std::optional<std::string_view> file = find_embedded("bold-font");
    stbtt_fontinfo font{};
    if (!file ||
        stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(file->data()), 0) == 0) {
        throw Error(name + ": this build has no font for text; use a picture of it");
    }
    std::u32string letters = code_points(words);
    if (letters.size() > kMostLetters) {
        throw Error(fmt::format("{}: text may have up to {} letters", name, kMostLetters));
    }
    for (std::size_t at = 0; (at = letters.find(U"\\n", at)) != std::u32string::npos;) {
        letters.replace(at, 2, 1, U'\n');
    }
    const std::vector<Glyph> glyphs = lay_out(font, letters, name);
    float scale = stbtt_ScaleForPixelHeight(&font, kLinePixels);
    Bounds ink = ink_of(font, glyphs, scale);
    if (ink.empty()) {
        throw Error(name + ": there is no letter to draw");
    }
    scale *=
        static_cast<float>(std::min(1.0, kLongestLettering / std::max(ink.size().x, ink.size().y)));
    ink = ink_of(font, glyphs, scale);
    Image image(Pixel(ink.size()) + 2 * kClearMargin, {colour.r, colour.g, colour.b, 0});
    for (const Glyph& glyph : glyphs) {
        const PixelBox box = box_at(font, glyph, scale);
        const Pixel size = box.size();
        const Pixel corner = box.min - Pixel(ink.min) + kClearMargin;
        std::vector<std::uint8_t> cover(static_cast<std::size_t>(size.x) * size.y);
        stbtt_MakeGlyphBitmap(&font, cover.data(), size.x, size.y, size.x, scale, scale,
                              glyph.index);
        for (int i = 0; i < std::ssize(cover); ++i) {
            std::uint8_t& alpha = image.row(corner.y + i / size.x)[corner.x + i % size.x].a;
            alpha = std::max(alpha, cover[i]);
        }
    }
    return image;
}

}  // namespace shatterbox
