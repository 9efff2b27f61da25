#pragma once

#include <deque>
#include <string_view>
#include <vector>

#include "text/face.hpp"

namespace shatterbox {

/// Turns letters into glyphs, in one font and in others where that lacks a letter. raqm finds the
/// direction and the script of each stretch, and has HarfBuzz shape it.
class Shaper {
public:
    struct Glyph {
        const Face* face = nullptr;
        unsigned index = 0;
        Vec2 pen{};  ///< Pixels from the left end of its line, with y down.
    };
    struct Line {
        std::vector<Glyph> glyphs;
        double width = 0;
    };

    Shaper(Face first, double em);

    [[nodiscard]] const Face& first() const { return faces_.front(); }
    /// For drawing at another size. It does not move the glyphs that have been shaped.
    void set_em(double pixels);

    /// Throws Error if no installed font has one of the letters.
    Line shape(std::u32string_view letters);

private:
    /// `cluster` is what a reader takes for one letter. Null if no font will do.
    const Face* find_face(std::u32string_view cluster, bool needs_colour);
    const Face& face_for(std::u32string_view cluster);

    std::deque<Face> faces_;
    double em_ = 0;
};

}  // namespace shatterbox
