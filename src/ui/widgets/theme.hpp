#pragma once

#include <imgui.h>

#include "geometry/vec.hpp"
#include "image/image.hpp"
#include "ui/widgets/font_set.hpp"

namespace shatterbox {

constexpr Rgba kAccent{255, 183, 77, 255};
constexpr Rgba kDanger{255, 122, 112, 255};
constexpr Rgba kText{228, 232, 244, 255};
constexpr Rgba kInk{15, 18, 30, 255};
constexpr Rgba kDimText{142, 152, 180, 255};
constexpr Rgba kStarColour{255, 208, 92, 255};

inline Rgba with_alpha(Rgba colour, int alpha) {
    colour.a = static_cast<std::uint8_t>(alpha);
    return colour;
}

inline ImVec2 to_imgui(Vec2 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

inline Vec2 from_imgui(ImVec2 v) {
    return {v.x, v.y};
}

inline ImU32 to_imgui(Rgba colour) {
    return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}

/// A length in units of the font's size, so that layouts follow the display's scale.
inline float em(float count) {
    return count * ImGui::GetFontSize();
}

/// Sets the colours, sizes and font for a UI `scale` times the usual size, on a display with
/// `pixels_per_point`. Call it between frames.
void apply_theme(const FontSet& fonts, float scale, float pixels_per_point);

}  // namespace shatterbox
