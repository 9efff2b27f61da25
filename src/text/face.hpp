#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H

#include <memory>
#include <string_view>

#include "image/image.hpp"
#include "platform/c_file.hpp"
#include "platform/owned.hpp"
#include "text/font_place.hpp"

namespace shatterbox {

/// One font, opened by FreeType. Lengths are in pixels, with y down from the baseline.
class Face {
public:
    /// A glyph's picture, and where its top left lies from the pen.
    struct Ink {
        Image image;
        Pixel corner{};
    };

    /// Throws Error if the file is not a font that can be drawn large.
    explicit Face(const FontPlace& place);

    [[nodiscard]] FT_Face handle() const { return face_.get(); }
    /// From 100 to 900. A regular font has 400.
    [[nodiscard]] int weight() const;
    [[nodiscard]] bool is_bold() const { return weight() >= 600; }
    [[nodiscard]] bool has_colour() const { return FT_HAS_COLOR(face_); }
    /// Whether it has each of the letters but those that only steer the others, such as a joiner.
    [[nodiscard]] bool has(std::u32string_view letters) const;

    void set_em(double pixels);
    /// Pixels to one of FreeType's units. A font of pictures has only its own size, and is scaled.
    [[nodiscard]] double unit() const { return unit_; }

    /// From the top of its tallest letters to the bottom of its deepest, as the font states it.
    [[nodiscard]] double height() const;
    [[nodiscard]] double cap_height() const;
    [[nodiscard]] Bounds bounds_of(unsigned glyph) const;
    /// A glyph that has colours of its own keeps them.
    [[nodiscard]] Ink draw(unsigned glyph, Rgba colour) const;

private:
    [[nodiscard]] int load_flags() const;

    // FreeType would open a file by a name in the system's old encoding on Windows.
    File file_;
    std::unique_ptr<FT_StreamRec> stream_ = std::make_unique<FT_StreamRec>();
    Owned<FT_LibraryRec_, FT_Done_FreeType>
        library_;  ///< Its own, so that any thread may have one.
    Owned<FT_FaceRec, FT_Done_Face> face_;
    double em_ = 0;
    double unit_ = 0;
};

}  // namespace shatterbox
