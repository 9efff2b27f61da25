#include "text/shaper.hpp"

#include <fmt/core.h>
#include <raqm.h>

#include <algorithm>
#include <utility>

#include "platform/utf8.hpp"
#include "text/installed_fonts.hpp"

namespace shatterbox {

Shaper::Shaper(Face first, double em) {
    faces_.push_back(std::move(first));
    set_em(em);
}

void Shaper::set_em(double pixels) {
    em_ = pixels;
    for (Face& face : faces_) {
        face.set_em(pixels);
    }
}

const Face* Shaper::find_face(std::u32string_view cluster, bool needs_colour) {
    const auto open = std::ranges::find_if(faces_, [&](const Face& face) {
        return (face.has_colour() || !needs_colour) && face.has(cluster);
    });
    const Face* found = open != faces_.end() ? &*open : nullptr;
    if (found == nullptr) {
        offer_fonts({cluster, first().is_bold(), needs_colour}, [&](const FontPlace& place) {
            faces_.emplace_back(place).set_em(em_);
            found = &faces_.back();
            return true;
        });
    }
    return found;
}

const Face& Shaper::face_for(std::u32string_view cluster) {
    for (const bool needs_colour : {is_emoji(cluster), false}) {
        if (const Face* face = find_face(cluster, needs_colour)) {
            return *face;
        }
    }
    const auto* lacking = std::ranges::find_if(
        cluster, [this](char32_t letter) { return find_face({&letter, 1}, false) == nullptr; });
    throw FontError(fmt::format(
        "no installed font has the letter U+{:04X}; install one that has, or name one with --font",
        static_cast<std::uint32_t>(lacking != cluster.end() ? *lacking : cluster.back())));
}

Shaper::Line Shaper::shape(std::u32string_view letters) {
    if (letters.empty()) {
        return {};
    }
    const Owned<raqm_t, raqm_destroy> layout(raqm_create());
    const std::vector<std::uint32_t> codes(letters.begin(), letters.end());
    bool is_sound = layout && raqm_set_text(layout.get(), codes.data(), codes.size());
    const Face* face = &first();
    for (const std::u32string_view cluster : clusters_of(letters)) {
        // A joiner must be in the font of the letters that it joins.
        face = std::ranges::all_of(cluster, is_ignorable) ? face : &face_for(cluster);
        is_sound = is_sound &&
                   raqm_set_freetype_face_range(layout.get(), face->handle(),
                                                cluster.data() - letters.data(), cluster.size());
    }
    if (!is_sound ||
        !raqm_set_freetype_load_flags(layout.get(), FT_LOAD_NO_HINTING | FT_LOAD_COLOR) ||
        !raqm_layout(layout.get())) {
        throw Error("its letters cannot be laid out in this font");
    }
    std::size_t count = 0;
    const raqm_glyph_t* shaped = raqm_get_glyphs(layout.get(), &count);
    Line line;
    for (const raqm_glyph_t& glyph : std::span(shaped, count)) {
        const Face& own = *std::ranges::find(faces_, glyph.ftface, &Face::handle);
        line.glyphs.push_back(
            {&own, glyph.index,
             Vec2(line.width, 0) + Vec2(glyph.x_offset, -glyph.y_offset) * own.unit()});
        line.width += glyph.x_advance * own.unit();
    }
    return line;
}

}  // namespace shatterbox
