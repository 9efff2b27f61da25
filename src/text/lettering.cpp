#include "text/lettering.hpp"

#include <fmt/core.h>

#include <vector>

#include "image/colour_name.hpp"
#include "image/compositing.hpp"
#include "platform/names.hpp"
#include "platform/utf8.hpp"
#include "text/installed_fonts.hpp"
#include "text/shaper.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kMostLetters = 400;
// Pixels.
constexpr double kEm = 429.67;
constexpr double kLeastLineStep = 468;
constexpr double kLongestLettering = 3000;  ///< Long text is drawn smaller.
constexpr int kClearMargin = 4;

/// A title's lines are set closer than a font asks for running text.
constexpr double kLineShare = 0.9;

std::vector<std::u32string> lines_of(const std::string& words) {
    const std::u32string letters = code_points(composed(words));
    if (letters.size() > kMostLetters) {
        throw Error(fmt::format("text may have up to {} letters", kMostLetters));
    }
    std::vector<std::u32string> lines(1);
    for (std::size_t at = 0; at < letters.size(); ++at) {
        const bool is_pair =
            letters.compare(at, 2, U"\\n") == 0 || letters.compare(at, 2, U"\r\n") == 0;
        if (is_pair || std::u32string_view(U"\n\r\u2028\u2029").find(letters[at]) !=
                           std::u32string_view::npos) {
            lines.emplace_back();
            at += is_pair ? 1 : 0;
        } else {
            lines.back() += letters[at] == U'\t' ? U' ' : letters[at];
        }
    }
    return lines;
}

Face face_of(const std::string& font) {
    try {
        return Face(font.empty() ? FontPlace() : find_font(font));
    } catch (const Error& error) {
        throw FontError(error.what());
    }
}

/// The first line's baseline is at y = 0.
struct Paragraph {
    std::vector<Shaper::Glyph> glyphs;
    Bounds ink;
    double last_baseline = 0;
};

Paragraph lay_out(Shaper& shaper, const std::vector<std::u32string>& lines, Alignment alignment) {
    const double step = std::max(kLeastLineStep, kLineShare * shaper.first().height());
    Paragraph paragraph{{}, {}, -step};
    for (const std::u32string& letters : lines) {
        const Shaper::Line line = shaper.shape(letters);
        paragraph.last_baseline += step;
        for (Shaper::Glyph glyph : line.glyphs) {
            glyph.pen +=
                Vec2(-line.width * static_cast<int>(alignment) / 2, paragraph.last_baseline);
            const Bounds own = glyph.face->bounds_of(glyph.index);
            // A glyph that is made of coloured layers may state no size.
            paragraph.ink.include(own.empty() ? Bounds{glyph.pen, glyph.pen}
                                              : Bounds{glyph.pen + own.min, glyph.pen + own.max});
            paragraph.glyphs.push_back(glyph);
        }
    }
    return paragraph;
}

Lettering::Drawing draw_paragraph(Shaper& shaper, const Paragraph& paragraph, Rgba colour) {
    const double longest =
        std::max({kLongestLettering, paragraph.ink.size().x, paragraph.ink.size().y});
    const double scale = kLongestLettering / longest;
    const double cap_height = shaper.first().cap_height() * scale;
    shaper.set_em(kEm * scale);
    std::vector<Face::Ink> inks;
    Bounds all;
    for (const Shaper::Glyph& glyph : paragraph.glyphs) {
        if (Face::Ink ink = glyph.face->draw(glyph.index, colour); ink.image.shows_anything()) {
            ink.corner += Pixel(glm::round(glyph.pen * scale));
            all.include(Bounds{Vec2(ink.corner), Vec2(ink.corner + ink.image.size())});
            inks.push_back(std::move(ink));
        }
    }
    if (inks.empty()) {
        throw Error("there is no letter to draw");
    }
    if (std::max(all.size().x, all.size().y) > 2 * kLongestLettering) {
        throw Error("the font's letters are far larger than it says");
    }
    const Pixel origin = kClearMargin - Pixel(all.min);
    Image image(Pixel(all.size()) + 2 * kClearMargin, {colour.r, colour.g, colour.b, 0});
    for (const Face::Ink& ink : inks) {
        lay_over(image, ink.image, origin + ink.corner);
    }
    const Bounds body{Vec2(origin) + Vec2(all.min.x, -cap_height),
                      Vec2(origin) + Vec2(all.max.x, paragraph.last_baseline * scale)};
    return {std::move(image), {cap_height, body}};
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

Lettering::Drawing Lettering::draw(const std::string& font, Alignment alignment) const {
    Shaper shaper(face_of(font), kEm);
    const auto with_words = [this](const Error& error) {
        return fmt::format("{}{}: {}", kTextPrefix, shortened(words, kMostLetters), error.what());
    };
    try {
        return draw_paragraph(shaper, lay_out(shaper, lines_of(words), alignment), colour);
    } catch (const FontError& error) {
        throw FontError(with_words(error));
    } catch (const Error& error) {
        throw Error(with_words(error));
    }
}

}  // namespace shatterbox
