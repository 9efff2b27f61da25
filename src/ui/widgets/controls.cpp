#include <fmt/core.h>
#include <glm/vec3.hpp>

#include <algorithm>
#include <string>

#include "play/blows.hpp"
#include "ui/widgets/rows.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

constexpr double kTypedSteps = 1000;  ///< To the unit, for a number that is typed.

/// It fills from the left, since a handle would hide the value.
bool slider(double& value, Range range, const char* format, bool logarithmic) {
    const double before = value;
    const bool moved =
        ImGui::SliderScalar("##slider", ImGuiDataType_Double, &value, &range.min, &range.max,
                            format, logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    value = std::isfinite(value) ? value : before;
    const auto scaled = [&](double v) {
        return logarithmic ? std::log(std::max(v, range.min)) : v;
    };
    const double share =
        (scaled(value) - scaled(range.min)) / (scaled(range.max) - scaled(range.min));
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const float end = std::lerp(min.x, max.x, static_cast<float>(std::clamp(share, 0.0, 1.0)));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    list.PushClipRect(min, {end, max.y}, true);
    list.AddRectFilled(min, max, to_imgui({130, 160, 255, 45}), rounding);
    list.PushClipRect({min.x, max.y - em(0.15F)}, {end, max.y}, true);
    list.AddRectFilled(min, max, to_imgui(kAccent), rounding);
    list.PopClipRect();
    list.PopClipRect();
    return moved;
}

/// A printf format, as ImGui wants. It is made from the table of settings alone.
std::string slider_format(const SettingSpec& spec, const SettingState& state) {
    if (state.value == kAutomatic) {
        return spec.id == Setting::Reach ? "whole piece" : "auto";
    }
    const double span = spec.slider_max - spec.slider_min;
    const int decimals = span <= 5 || spec.id == Setting::Strength ? 2 : 1;
    return fmt::format("{}%.{}f{}{}", state.automatic ? "auto: " : "",
                       spec.whole || span > 100 ? 0 : decimals,
                       spec.unit.empty() || spec.unit == "°" ? "" : " ", spec.unit);
}

}  // namespace

std::optional<double> setting_widget(const SettingSpec& spec, const SettingState& state) {
    if (spec.is_switch()) {
        bool on = state.value != 0;
        return ImGui::Checkbox("##switch", &on) ? std::optional(on ? 1.0 : 0.0) : std::nullopt;
    }
    if (spec.choices != nullptr) {
        return choice_list("##list", spec.choices(), static_cast<int>(state.value), -1.0F);
    }
    // The far end of the reach's slider is the whole piece.
    const bool ends_automatic = spec.id == Setting::Reach;
    const double automatic = ends_automatic ? spec.slider_max : spec.slider_min;
    double value = state.value == kAutomatic ? automatic : state.value;
    // Automatic sizes follow the picture's, so they range over orders of magnitude, as a factor
    // does.
    const bool logarithmic =
        (spec.has_automatic() || spec.id == Setting::Strength) && spec.slider_min > 0;
    if (!slider(value, {spec.slider_min, spec.slider_max}, slider_format(spec, state).c_str(),
                logarithmic)) {
        return std::nullopt;
    }
    if (ends_automatic && value >= automatic && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        return kAutomatic;
    }
    return std::clamp(spec.whole ? std::round(value) : value, spec.min, spec.max);
}

bool number_control(const char* label, double& value, Range range, const char* format,
                    std::string_view help) {
    const bool moved =
        labelled_row(label, help, [&] { return slider(value, range, format, false); });
    value = std::clamp(value, range.min, range.max);
    return moved;
}

bool typed_number(const char* label, double& value, Range range, const char* format,
                  std::string_view help) {
    return labelled_row(label, help, [&] {
        // ImGui gives the number as it is typed, and not when the field is left.
        ImGuiStorage& storage = *ImGui::GetStateStorage();
        const ImGuiID id = ImGui::GetID("##typed");
        double typed = value;
        if (ImGui::InputDouble("##typed", &typed, 0, 0, format) && std::isfinite(typed)) {
            storage.SetInt(id, static_cast<int>(std::lround(
                                   std::clamp(typed, range.min, range.max) * kTypedSteps)));
            storage.SetBool(id + 1, true);
        }
        if (ImGui::IsItemActive() || !storage.GetBool(id + 1)) {
            return false;
        }
        storage.SetBool(id + 1, false);
        value = storage.GetInt(id) / kTypedSteps;
        return true;
    });
}

bool count_control(const char* label, int& value, Range range, std::string_view help) {
    const int before = value;
    labelled_row(label, help, [&] {
        const float side = ImGui::GetFrameHeight();
        const float left = ImGui::GetCursorPosX();
        const float width = ImGui::GetContentRegionAvail().x;
        value -= ImGui::Button("-", {side, side}) ? 1 : 0;
        name_item(fmt::format("Fewer {}", label));
        const std::string count = std::to_string(before);
        ImGui::SameLine();
        ImGui::SetCursorPosX(left + (width - ImGui::CalcTextSize(count.c_str()).x) / 2);
        coloured_text(count, before > 0 ? kText : kDimText);
        ImGui::SameLine();
        ImGui::SetCursorPosX(left + width - side);
        value += ImGui::Button("+", {side, side}) ? 1 : 0;
        return true;
    });
    value = static_cast<int>(std::clamp<double>(value, range.min, range.max));
    return value != before;
}

std::optional<int> button_row(std::span<const std::string_view> names, int current) {
    const float width = share_of_row(static_cast<int>(names.size()));
    std::optional<int> chosen;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (int index = 0; index < std::ssize(names); ++index) {
        if (index > 0) {
            ImGui::SameLine();
        }
        if (lit_button(as_title(std::string(names[index])).c_str(), index == current, {width, 0})) {
            chosen = index;
        }
    }
    ImGui::PopStyleVar();
    return chosen;
}

std::optional<Settings> blow_buttons(const Settings& in_force) {
    std::optional<Settings> chosen;
    const float width = share_of_row(3);
    const auto offer = [&](const char* label, bool lit, const Settings& blow, const char* help) {
        if (lit_button(label, lit, {width, 0})) {
            chosen = blow;
        }
        tooltip(help);
    };
    const bool is_weak = in_force[Setting::Power] < 1;
    offer("Whole", is_whole_blow(in_force), kWholeBlow, "A strike breaks the whole piece.");
    ImGui::SameLine();
    offer("Hole", in_force[Setting::Reach] != kAutomatic, kHoleBlow,
          "A strike knocks out only what is within its reach, and the rest stays together.");
    ImGui::SameLine();
    offer("Crack", is_weak, kCrackBlow, "A strike only cracks the piece, and the third breaks it.");
    return chosen;
}

bool colour_button(Rgba& colour) {
    glm::vec3 levels = glm::vec3(colour.r, colour.g, colour.b) / 255.0F;
    const bool is_changed = ImGui::ColorEdit3(
        "##colour", &levels.x, ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip);
    // A dark colour would be lost against the panel.
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                        to_imgui(kText), ImGui::GetStyle().FrameRounding);
    if (!is_changed) {
        return false;
    }
    colour = {channel_level(levels.x), channel_level(levels.y), channel_level(levels.z), 255};
    return true;
}

std::optional<int> list_control(const char* label, const std::vector<std::string_view>& names,
                                int current, std::string_view help) {
    return labelled_row(label, help, [&] { return choice_list("##list", names, current, -1); });
}

std::optional<double> setting_control(const SettingSpec& spec, const SettingState& state) {
    const std::string help =
        fmt::format("{}{}\nThis is {}.{}{}", spec.help,
                    spec.id == Setting::Reach ? " Drag to the right end for that." : "",
                    state.source, state.moved ? " Right-click to let it go." : "",
                    spec.choices != nullptr ? "" : "\nCtrl+click to type a value.");
    const std::optional<double> value =
        labelled_row(spec.label, help, [&] { return setting_widget(spec, state); });
    if (!state.moved) {
        return value;
    }
    const Bounds row = item_bounds(0);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRectFullScreen();
    list.AddCircleFilled(to_imgui(Vec2(row.min.x - em(0.4F), row.centre().y)), em(0.17F),
                         to_imgui(kAccent));
    list.PopClipRect();
    return ImGui::IsItemClicked(ImGuiMouseButton_Right) ? kUnset : value;
}

}  // namespace shatterbox
