#include "ui/studio/frame_slider.hpp"

#include "ui/widgets/control_map.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

Bounds slider_track(const Bounds& reach) {
    const Vec2 middle(reach.max.x - em(FrameSlider::kWidthEms / 2), reach.centre().y);
    const Vec2 half(0, 0.25 * reach.size().y);
    return {middle - half, middle + half};
}

Bounds slider_patch(const Bounds& reach) {
    return slider_track(reach).grown(em(1.9F));
}

}  // namespace

std::optional<double> FrameSlider::use(const FramePointer& pointer) {
    constexpr double kSnapShare = 0.02;
    if (pointer.is_click) {
        was_pressed_ = slider_patch(pointer.reach).overlaps({pointer.mouse, pointer.mouse});
    }
    if (!pointer.is_held || !was_pressed_) {
        return std::nullopt;
    }
    const Bounds track = slider_track(pointer.reach);
    const double share = std::clamp((track.max.y - pointer.mouse.y) / track.size().y, 0.0, 1.0);
    const double value = std::lerp(style_.range.min, style_.range.max, share);
    return std::abs(value) < kSnapShare * (style_.range.max - style_.range.min) ? 0 : value;
}

void FrameSlider::draw(const FramePointer& pointer, double value) const {
    const Bounds& reach = pointer.reach;
    const Bounds track = slider_track(reach);
    const auto place_of = [&](double some) {
        const double share = (some - style_.range.min) / (style_.range.max - style_.range.min);
        return glm::mix(track.max, track.min, std::clamp(share, 0.0, 1.0));
    };
    const Vec2 zero = place_of(0);
    const Vec2 knob = place_of(value);
    const Vec2 notch(em(0.5F), 0);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRectFullScreen();
    list.AddRectFilled(to_imgui(slider_patch(reach).min), to_imgui(slider_patch(reach).max),
                       to_imgui(with_alpha(kInk, 170)), em(0.6F));
    draw_line({track.min, track.max}, false, Affine(), kDimText, 1.5F);
    draw_line({zero - notch, zero + notch}, false, Affine(), kDimText, 1.5F);
    draw_line({zero, knob}, false, Affine(), style_.colour, em(0.25F));
    list.AddCircleFilled(to_imgui(knob), em(0.45F), to_imgui(style_.colour));
    for (const auto& [words, y] : {std::pair(style_.top, track.min.y - em(1.6F)),
                                   {style_.bottom, track.max.y + em(0.55F)}}) {
        list.AddText(to_imgui(glm::floor(Vec2(zero.x - ImGui::CalcTextSize(words).x / 2, y))),
                     to_imgui(kText), words);
    }
    list.PopClipRect();
    name_area(style_.name, Bounds{knob, knob}.grown(em(0.45F)));
}

}  // namespace shatterbox
