#include "ui/widgets/widgets.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <cctype>
#include <cstdint>

#include "ui/widgets/control_map.hpp"
#include "ui/widgets/imgui_versions.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

constexpr float kTooltipEms = 19;

/// A tooltip is drawn over all else, so one that might hide a notice goes to the left of that.
void keep_clear_of_notices(std::string_view help) {
    const Vec2 mouse = from_imgui(ImGui::GetMousePos());
    const Vec2 size = from_imgui(ImGui::CalcTextSize(help.data(), help.data() + help.size(), false,
                                                     em(kTooltipEms - 1))) +
                      double{em(3.5F)};
    for (const char* card : {"Notices", "Rendering"}) {
        // Near the window's edge, ImGui puts it on another side of the mouse.
        if (const Bounds box = box_of_window(card); box.overlaps({mouse - size, mouse + size})) {
            ImGui::SetNextWindowPos(
                to_imgui(Vec2(std::max(size.x - em(2), std::min(box.min.x, mouse.x) - em(0.4F)),
                              mouse.y)),
                ImGuiCond_Always,
                {1, mouse.y + size.y > ImGui::GetIO().DisplaySize.y ? 1.0F : 0.0F});
        }
    }
}

void name_window(const char* id) {
    const Vec2 corner = from_imgui(ImGui::GetWindowPos());
    name_area(id, {corner, corner + from_imgui(ImGui::GetWindowSize())});
}

}  // namespace

void coloured_text(std::string_view words, Rgba colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(colour));
    text(words);
    ImGui::PopStyleColor();
}

void large_text(std::string_view words, Rgba colour, bool centred) {
    push_large_font();
    if (centred) {
        centre_next(ImGui::CalcTextSize(words.data(), words.data() + words.size()).x);
    }
    coloured_text(words, colour);
    ImGui::PopFont();
}

void centre_next(float width) {
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), (ImGui::GetWindowWidth() - width) / 2));
}

void draw_star(Vec2 centre, double radius, bool earned) {
    constexpr int kCorners = 10;
    std::array<ImVec2, kCorners> corners;
    for (int i = 0; i < kCorners; ++i) {
        corners[i] = to_imgui(centre + direction(2 * kPi * i / kCorners - kPi / 2) * radius *
                                           (i % 2 == 0 ? 1 : 0.5));
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 rim = to_imgui(earned ? kStarColour : Rgba{70, 81, 120, 255});
    // Facets in two tones, with no soft edges between them.
    for (int i = 0; i < kCorners; ++i) {
        const Rgba lit = i % 2 == 0 ? Rgba{240, 166, 48, 255} : kStarColour;
        list.PrimReserve(3, 3);
        for (const ImVec2 corner : {to_imgui(centre), corners[i], corners[(i + 1) % kCorners]}) {
            list.PrimVtx(corner, ImGui::GetFontTexUvWhitePixel(),
                         to_imgui(earned ? lit : Rgba{30, 36, 57, 255}));
        }
    }
    list.AddPolyline(corners.data(), kCorners, rim, ImDrawFlags_Closed, 1.2F);
}

bool inviting_button(const char* label, ImVec2 size) {
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(kAccent));
    ImGui::PushStyleColor(ImGuiCol_Border, to_imgui(kAccent));
    ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 1);
    const bool pressed = ImGui::Button(label, size);
    name_item(label);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    return pressed;
}

void tooltip(std::string_view help) {
    // A card that opens under a resting mouse has not been pointed at.
    constexpr ImGuiID kUnvisited = 1;
    bool& is_unvisited = *ImGui::GetStateStorage()->GetBoolRef(kUnvisited);
    is_unvisited = (is_unvisited || ImGui::IsWindowAppearing()) &&
                   from_imgui(ImGui::GetIO().MouseDelta) == Vec2(0);
    if (!is_unvisited && ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
        keep_clear_of_notices(help);
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(em(kTooltipEms));
        text(help);
        ImGui::PopTextWrapPos();
        name_window("Tooltip");
        ImGui::EndTooltip();
    }
}

void text(std::string_view words) {
    note_letters(words);
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
}

void dim_text(std::string_view words) {
    coloured_text(words, kDimText);
}

bool selectable_text(std::string_view words, bool selected) {
    const float left = ImGui::GetCursorPosX();
    ImGui::PushID(words.data(), words.data() + words.size());
    const bool chosen = ImGui::Selectable("##row", selected);
    name_item(words);
    ImGui::PopID();
    ImGui::SameLine(left);
    text(words);
    return chosen;
}

void heading(std::string_view words) {
    ImGui::Separator();
    coloured_text(words, kAccent);
}

bool button(const char* label, std::string_view help) {
    const bool pressed = ImGui::Button(label);
    name_item(label);
    tooltip(help);
    return pressed;
}

std::string as_title(std::string name) {
    std::ranges::replace(name, '-', ' ');
    name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
    return name;
}

bool fold(const char* label, bool starts_open) {
    const bool open =
        ImGui::CollapsingHeader(label, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    name_item(label);
    return open;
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
    name_item(label);
    ImGui::PopStyleColor(lit ? 4 : 0);
    return pressed;
}

bool checkbox(const char* label, bool& value, std::string_view help) {
    const bool changed = ImGui::Checkbox(label, &value);
    name_item(label);
    tooltip(help);
    return changed;
}

std::optional<int> choice_list(const char* id, const std::vector<std::string_view>& names,
                               int current, float width) {
    std::optional<int> chosen;
    ImGui::SetNextItemWidth(width);
    note_letters(names[current]);
    if (ImGui::BeginCombo(id, std::string(names[current]).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (int i = 0; i < std::ssize(names); ++i) {
            if (selectable_text(names[i], i == current)) {
                chosen = i;
            }
        }
        ImGui::EndCombo();
    }
    name_item(id);
    return chosen;
}

bool menu_item(const char* label, const std::string& keys, bool ticked, bool enabled) {
    const bool chosen = ImGui::MenuItem(label, keys.c_str(), ticked, enabled);
    name_item(label);
    return chosen;
}

bool begin_menu(const char* label, bool enabled) {
    const bool open = ImGui::BeginMenu(label, enabled);
    if (!open) {
        name_item(std::string(label) + " menu");
    }
    return open;
}

void progress_bar(double share, float width) {
    ImGui::ProgressBar(static_cast<float>(share), {width, 0}, "");
}

void begin_card(const char* id, ImVec2 position, ImVec2 pivot) {
    ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    name_window(id);
}

void begin_dock(const char* id, ImVec2 position, ImVec2 size, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(position);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(2);
    name_window(id);
}

float begin_panel() {
    constexpr float kWidthEms = 17;
    const float top = ImGui::GetFrameHeight();
    begin_dock("Panel", {0, top}, {em(kWidthEms), ImGui::GetIO().DisplaySize.y - top});
    return em(kWidthEms);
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
