#include "text/face.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "image/compositing.hpp"
#include "platform/bytes.hpp"
#include "platform/embedded.hpp"
#include "platform/system.hpp"
#include "platform/utf8.hpp"

namespace shatterbox {
namespace {

constexpr double kUnitsPerPixel = 64;
constexpr double kFirstEm = 64;

unsigned long read_font(FT_Stream stream, unsigned long offset, unsigned char* to,
                        unsigned long count) {
    auto* file = static_cast<std::FILE*>(stream->descriptor.pointer);
    if (std::fseek(file, static_cast<long>(offset), SEEK_SET) != 0) {
        return count == 0 ? 1 : 0;  // With no count, it asks whether the seek failed.
    }
    return count == 0 ? 0 : static_cast<unsigned long>(std::fread(to, 1, count, file));
}

Image image_of(const FT_Bitmap& bitmap, Rgba colour) {
    const bool has_colours = bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
    if (!has_colours && bitmap.pixel_mode != FT_PIXEL_MODE_GRAY) {
        return {};
    }
    Image image({bitmap.width, bitmap.rows});
    for (int y = 0; y < image.size().y; ++y) {
        const unsigned char* from = bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch;
        for (Rgba& pixel : image.row(y)) {
            pixel = has_colours ? unpremultiplied({from[2], from[1], from[0], from[3]})
                                : Rgba{colour.r, colour.g, colour.b, *from};
            from += has_colours ? 4 : 1;
        }
    }
    return image;
}

}  // namespace

Face::Face(const FontPlace& place) {
    FT_Open_Args source{};
    if (place.file.empty()) {
        const std::string_view bytes = find_embedded("bold-font").value_or("");
        if (bytes.empty()) {
            throw Error("this build has no font of its own; choose an installed one with --font");
        }
        source.flags = FT_OPEN_MEMORY;
        source.memory_base = unsigned_data(bytes);
        source.memory_size = static_cast<FT_Long>(bytes.size());
    } else {
        std::error_code cause;
        stream_->size = static_cast<unsigned long>(std::filesystem::file_size(place.file, cause));
        file_ = cause ? nullptr : open_file(place.file, "rb");
        if (!file_) {
            fail_to("open the font", place.file, cause ? cause : last_error());
        }
        stream_->descriptor.pointer = file_.get();
        stream_->read = read_font;
        source.flags = FT_OPEN_STREAM;
        source.stream = stream_.get();
    }
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) {
        throw std::bad_alloc();
    }
    library_.reset(library);
    FT_Face face = nullptr;
    if (FT_Open_Face(library, &source, place.index, &face) == 0) {
        face_.reset(face);
    }
    if (!face_ || !(FT_IS_SCALABLE(face_) || (has_colour() && FT_HAS_FIXED_SIZES(face_)))) {
        throw Error(fmt::format("{}: it is damaged, or is not a TrueType or OpenType font",
                                place.file.string()));
    }
    set_em(kFirstEm);
}

int Face::weight() const {
    const auto* table = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(handle(), FT_SFNT_OS2));
    return table != nullptr ? table->usWeightClass : 400;
}

// A colour font of a kind that FreeType cannot draw has glyphs with nothing in them.
bool Face::has(std::u32string_view letters) const {
    const auto glyph_of = [this](char32_t letter) { return FT_Get_Char_Index(handle(), letter); };
    return std::ranges::all_of(
               letters, [&](char32_t each) { return is_ignorable(each) || glyph_of(each) != 0; }) &&
           (!has_colour() || letters.front() == U' ' ||
            draw(glyph_of(letters.front()), {0, 0, 0, 255}).image.shows_anything());
}

void Face::set_em(double pixels) {
    em_ = pixels;
    unit_ = 1 / kUnitsPerPixel;
    if (!has_colour() || !FT_HAS_FIXED_SIZES(face_)) {
        FT_Set_Char_Size(handle(), 0, std::lround(pixels * kUnitsPerPixel), 0, 0);
        return;
    }
    const std::span sizes(face_->available_sizes, face_->num_fixed_sizes);
    const auto largest = std::ranges::max_element(sizes, {}, &FT_Bitmap_Size::y_ppem);
    FT_Select_Size(handle(), static_cast<int>(largest - sizes.begin()));
    unit_ = pixels / std::max(kUnitsPerPixel, static_cast<double>(largest->y_ppem));
}

int Face::load_flags() const {
    return FT_LOAD_NO_HINTING | (has_colour() ? FT_LOAD_COLOR : FT_LOAD_NO_BITMAP);
}

double Face::height() const {
    return FT_IS_SCALABLE(face_) ? em_ * (face_->ascender - face_->descender) / face_->units_per_EM
                                 : static_cast<double>(face_->size->metrics.height) * unit_;
}

double Face::cap_height() const {
    constexpr double kUsualShare = 0.7;  // Of the em, for a font with no Latin letters.
    const unsigned glyph = FT_Get_Char_Index(handle(), 'H');
    const Bounds ink = glyph != 0 ? bounds_of(glyph) : Bounds();
    return ink.min.y < 0 ? -ink.min.y : kUsualShare * em_;
}

Bounds Face::bounds_of(unsigned glyph) const {
    if (FT_Load_Glyph(handle(), glyph, load_flags()) != 0 || face_->glyph->metrics.width == 0) {
        return {};
    }
    const FT_Glyph_Metrics& metrics = face_->glyph->metrics;
    const Vec2 corner = Vec2(metrics.horiBearingX, -metrics.horiBearingY) * unit_;
    return {corner, corner + Vec2(metrics.width, metrics.height) * unit_};
}

Face::Ink Face::draw(unsigned glyph, Rgba colour) const {
    if (FT_Load_Glyph(handle(), glyph, load_flags() | FT_LOAD_RENDER) != 0) {
        return {};
    }
    const FT_GlyphSlotRec& slot = *face_->glyph;
    const Image image = image_of(slot.bitmap, colour);
    if (image.pixels().empty()) {
        return {};
    }
    const double scale = unit_ * kUnitsPerPixel;
    return {resampled(image, glm::max(Pixel(glm::round(Vec2(image.size()) * scale)), 1)),
            Pixel(glm::round(Vec2(slot.bitmap_left, -slot.bitmap_top) * scale))};
}

}  // namespace shatterbox
