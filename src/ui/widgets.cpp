#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "ui/theme.hpp"

namespace shatterbox {
namespace {

constexpr float kLabelEms = 8.1F;

std::optional<double> choice_list(const SettingSpec& spec, double value) {
    std::optional<double> chosen;
    const std::vector<std::string_view> names = spec.choices();
    const auto current = static_cast<std::size_t>(value);
    if (ImGui::BeginCombo("##list", std::string(names[current]).c_str())) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (ImGui::Selectable(std::string(names[i]).c_str(), i == current)) {
                chosen = static_cast<double>(i);
            }
        }
        ImGui::EndCombo();
    }
    return chosen;
}

/// A printf format, as ImGui wants. It is made from the table of settings alone.
std::string slider_format(const SettingSpec& spec, bool automatic) {
    const double span = spec.slider_max - spec.slider_min;
    const int decimals = span <= 5 ? 2 : 1;
    return fmt::format("{}%.{}f{}{}", automatic ? "auto: " : "",
                       spec.whole || span > 100 ? 0 : decimals,
                       spec.unit.empty() || spec.unit == "°" ? "" : " ", spec.unit);
}

/// Fills the last item from the left, in place of a handle that would hide the value.
void fill_slider(const SettingSpec& spec, double value, bool logarithmic) {
    const auto scaled = [&](double v) {
        return logarithmic ? std::log(std::max(v, spec.slider_min)) : v;
    };
    const double share = (scaled(value) - scaled(spec.slider_min)) /
                         (scaled(spec.slider_max) - scaled(spec.slider_min));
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
}

std::optional<double> slider(const SettingSpec& spec, double value, bool automatic) {
    // Automatic values follow the picture's size, so they range over orders of magnitude.
    const bool logarithmic = spec.has_automatic();
    const bool moved = ImGui::SliderScalar(
        "##slider", ImGuiDataType_Double, &value, &spec.slider_min, &spec.slider_max,
        slider_format(spec, automatic).c_str(), logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    fill_slider(spec, value, logarithmic);
    if (spec.has_automatic() && ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        return kAutomatic;
    }
    if (!moved || !std::isfinite(value)) {
        return std::nullopt;
    }
    return std::clamp(spec.whole ? std::round(value) : value, spec.min, spec.max);
}

}  // namespace

void tooltip(std::string_view help) {
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsItemActive()) {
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
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    text(words);
    ImGui::PopStyleColor();
}

bool button(const char* label, std::string_view help, float width) {
    const bool pressed = ImGui::Button(label, {width, 0});
    tooltip(help);
    return pressed;
}

bool checkbox(const char* label, bool& value, std::string_view help) {
    const bool changed = ImGui::Checkbox(label, &value);
    tooltip(help);
    return changed;
}

float share_of_row(int count) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    return (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count) - gap;
}

std::optional<double> setting_control(const SettingSpec& spec, double value, double in_force) {
    ImGui::PushID(static_cast<int>(spec.id));
    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    text(spec.label);
    ImGui::SameLine(em(kLabelEms));
    ImGui::SetNextItemWidth(-1);
    const bool is_list = spec.choices != nullptr;
    const std::optional<double> changed =
        is_list ? choice_list(spec, value) : slider(spec, in_force, value == kAutomatic);
    ImGui::EndGroup();
    tooltip(fmt::format("{}{}{}", spec.help, is_list ? "" : "\nCtrl+click to type a value.",
                        spec.has_automatic() ? "\nRight-click for automatic." : ""));
    ImGui::PopID();
    return changed;
}

}  // namespace shatterbox
