#include "formats/drawn_shape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "image/colour_name.hpp"
#include "platform/error.hpp"
#include "scene/sprite.hpp"

namespace shatterbox {
namespace {

constexpr double kOutline = 2;  ///< Pixels, as is the next.
constexpr double kBevel = 7;

/// Pixels from the point to the edge, below 0 outside it.
double depth_in(const DrawnShape& shape, Vec2 point) {
    const Vec2 size(shape.size);
    const Vec2 from_sides = glm::min(point, size - point);
    const double in_box = std::min(from_sides.x, from_sides.y);
    const std::string_view form = DrawnShape::kForms.at(shape.form);
    if (form == "disc") {
        const Vec2 unit = 2.0 * point / size - 1.0;
        const double radius = glm::length(unit);
        return radius < 1e-6 ? in_box : (1 - radius) * radius / glm::length(2.0 * unit / size);
    }
    return form == "box" ? in_box
                         : std::min(in_box, glm::dot(point - Vec2(size.x, 0),
                                                     unit_or_zero({size.y, size.x})));
}

/// Takes a number, and the letter after it, off the front of `text`. It is 0 if they are not there.
int take_side(std::string_view& text, char next) {
    const std::string_view digits = text.substr(0, text.find(next));
    int side = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), side);
    text.remove_prefix(std::min(text.size(), digits.size() + 1));
    return end == digits.data() + digits.size() ? side : 0;
}

}  // namespace

std::optional<DrawnShape> DrawnShape::of_source(std::string_view source) {
    for (std::size_t form = 0; form < kForms.size(); ++form) {
        const std::string start = fmt::format("{}{}:", kBuiltinPrefix, kForms[form]);
        if (!source.starts_with(start)) {
            continue;
        }
        std::string_view rest = source.substr(start.size());
        const Pixel size{take_side(rest, 'x'), take_side(rest, ':')};
        const std::optional<Rgba> colour = colour_named(rest);
        if (!colour || glm::clamp(size, kShortestSide, kLongestSide) != size) {
            throw Error(fmt::format(
                "{}: a shape is written as {}300x100:#rrggbb, with sides of {} to {} pixels",
                source, start, kShortestSide, kLongestSide));
        }
        return DrawnShape{form, size, *colour};
    }
    return std::nullopt;
}

std::string DrawnShape::source() const {
    return fmt::format("{}{}:{}x{}:{}", kBuiltinPrefix, kForms.at(form), size.x, size.y,
                       name_of(colour));
}

Image DrawnShape::draw() const {
    Image image(size);
    for (int y = 0; y < size.y; ++y) {
        std::optional<Rgba> face;  // Within the bevel, a row has one colour.
        for (int x = 0; x < size.x; ++x) {
            const Vec2 point = centre_of({x, y});
            const double depth = depth_in(*this, point);
            const bool is_face = depth >= kBevel + 1;
            if (is_face && face) {
                image.row(y)[x] = *face;
                continue;
            }
            // The bevel is lit from the upper left, and the face darkens a little downward.
            const double facing = depth_in(*this, point + Vec2(0.4, 0.9)) - depth;
            const double bevel = facing * (1 - glm::smoothstep(kBevel - 1, kBevel + 1, depth));
            const double light = std::lerp(0.35, 1.06 - 0.2 * point.y / size.y + 0.28 * bevel,
                                           glm::smoothstep(kOutline - 0.7, kOutline + 0.7, depth));
            const auto lit = [&](std::uint8_t level) {
                return channel_level(level * light / 255 + 0.3 * std::max(0.0, light - 1));
            };
            image.row(y)[x] = {lit(colour.r), lit(colour.g), lit(colour.b),
                               channel_level(depth + 0.5)};
            face = is_face ? image.row(y)[x] : face;
        }
    }
    return image;
}

std::string sheet_source(Pixel size) {
    return fmt::format("{}{}x{}", kSheetPrefix, size.x, size.y);
}

std::optional<Image> draw_sheet(std::string_view source) {
    constexpr int kLongestSheet = 4096;
    // The renderer ignores this colour. It is for exported shards and thumbnails.
    constexpr Rgba kPale{236, 238, 240, 255};
    if (!source.starts_with(kSheetPrefix)) {
        return std::nullopt;
    }
    std::string_view rest = source.substr(kSheetPrefix.size());
    const Pixel size{take_side(rest, 'x'), take_side(rest, '\0')};
    if (!rest.empty() || glm::clamp(size, DrawnShape::kShortestSide, kLongestSheet) != size) {
        throw Error(fmt::format("{}: a clear sheet is written as {}, with sides of {} to {} pixels",
                                source, sheet_source({1920, 1080}), DrawnShape::kShortestSide,
                                kLongestSheet));
    }
    Image image(size);
    std::ranges::fill(image.pixels(), kPale);
    return image;
}

}  // namespace shatterbox
