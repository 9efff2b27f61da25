#include "ui/widgets/theme.hpp"

#include <initializer_list>

#include "ui/widgets/imgui_versions.hpp"

namespace shatterbox {
namespace {

constexpr float kFontPoints = 15;

void set_colours(ImGuiStyle& style) {
    const auto paint = [&](Rgba colour, std::initializer_list<ImGuiCol> slots) {
        for (const ImGuiCol slot : slots) {
            style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(to_imgui(colour));
        }
    };
    ImGui::StyleColorsDark(&style);
    paint(kText, {ImGuiCol_Text});
    paint(kDimText, {ImGuiCol_TextDisabled});
    paint(kInk, {ImGuiCol_WindowBg});
    paint({4, 5, 10, 150}, {ImGuiCol_ModalWindowDimBg});
    paint({22, 26, 43, 255}, {ImGuiCol_MenuBarBg});
    paint({36, 43, 68, 255}, {ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint({24, 29, 47, 255}, {ImGuiCol_PopupBg});
    paint({120, 135, 190, 50}, {ImGuiCol_Border, ImGuiCol_Separator});
    paint({36, 43, 68, 255}, {ImGuiCol_FrameBg});
    paint({46, 55, 86, 255}, {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_ScrollbarGrab});
    paint({60, 72, 112, 255},
          {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered});
    paint({76, 91, 140, 255}, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
    paint({30, 36, 57, 255}, {ImGuiCol_Header});
    paint({0, 0, 0, 0}, {ImGuiCol_ScrollbarBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(kAccent, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram});
    derive_newer_colours(style);
}

}  // namespace

void apply_theme(const FontSet& fonts, float scale, float pixels_per_point) {
    ImGuiStyle style;
    set_colours(style);
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 4};
    style.WindowRounding = 10;
    style.PopupRounding = 6;
    style.FrameRounding = 5;
    style.GrabMinSize = 1;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);
    ImGui::GetStyle() = style;

    set_fonts(fonts, kFontPoints * scale, pixels_per_point);
}

}  // namespace shatterbox
