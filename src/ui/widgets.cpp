#include "ui/widgets.hpp"

#include <epoxy/gl.h>

#include <cstdint>

#include "ui/imgui_versions.hpp"
#include "ui/theme.hpp"

namespace shatterbox {
namespace {

void coloured_text(std::string_view words, ImU32 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    text(words);
    ImGui::PopStyleColor();
}

}  // namespace

void tooltip(std::string_view help) {
    if (ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(em(19));
        text(help);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

void text(std::string_view words) {
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
}

void dim_text(std::string_view words) {
    coloured_text(words, ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

bool selectable_text(std::string_view words, bool selected) {
    const float left = ImGui::GetCursorPosX();
    ImGui::PushID(words.data(), words.data() + words.size());
    const bool chosen = ImGui::Selectable("##row", selected);
    ImGui::PopID();
    ImGui::SameLine(left);
    text(words);
    return chosen;
}

void heading(std::string_view words) {
    ImGui::Separator();
    coloured_text(words, to_imgui(kAccent));
}

bool button(const char* label, std::string_view help) {
    const bool pressed = ImGui::Button(label);
    tooltip(help);
    return pressed;
}

bool lit_button(const char* label, bool lit, ImVec2 size) {
    if (lit) {
        ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(kInk));
        for (const ImGuiCol slot :
             {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive}) {
            ImGui::PushStyleColor(slot, to_imgui(kAccent));
        }
    }
    const bool pressed = ImGui::Button(label, size);
    ImGui::PopStyleColor(lit ? 4 : 0);
    return pressed;
}

bool checkbox(const char* label, bool& value, std::string_view help) {
    const bool changed = ImGui::Checkbox(label, &value);
    tooltip(help);
    return changed;
}

std::optional<int> choice_list(const char* id, const std::vector<std::string_view>& names,
                               int current, float width) {
    std::optional<int> chosen;
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo(id, std::string(names[current]).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (int i = 0; i < std::ssize(names); ++i) {
            if (selectable_text(names[i], i == current)) {
                chosen = i;
            }
        }
        ImGui::EndCombo();
    }
    return chosen;
}

void begin_card(const char* id, ImVec2 position, ImVec2 pivot) {
    ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
}

void begin_dock(const char* id, ImVec2 position, ImVec2 size) {
    ImGui::SetNextWindowPos(position);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(2);
}

float share_of_row(int count) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    return (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count) - gap;
}

float label_width() {
    return em(7.9F);
}

Bounds item_bounds(float inset) {
    return {from_imgui(ImGui::GetItemRectMin()) + double{inset},
            from_imgui(ImGui::GetItemRectMax()) - double{inset}};
}

void draw_picture(ImDrawList& list, unsigned texture, Vec2 size, const Bounds& box, Rgba tint) {
    const Vec2 half = size * std::min(box.size().x / size.x, box.size().y / size.y) / 2.0;
    const auto scaled = [&](int channel) {
        return static_cast<std::uint8_t>(channel * tint.a / 255);
    };
    list.AddCallback(
        [](const ImDrawList*, const ImDrawCmd*) {
            glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
            glBindSampler(0, 0);  // The backend's sampler would ignore the texture's mipmaps.
        },
        nullptr);
    list.AddImage(texture_id(texture), to_imgui(box.centre() - half), to_imgui(box.centre() + half),
                  {0, 0}, {1, 1},
                  to_imgui({scaled(tint.r), scaled(tint.g), scaled(tint.b), tint.a}));
    restore_render_state(list);
}

}  // namespace shatterbox
