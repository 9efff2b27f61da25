#include <fmt/core.h>

#include <algorithm>

#include "ui/widgets/rows.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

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
        return "auto";
    }
    const double span = spec.slider_max - spec.slider_min;
    const int decimals = span <= 5 ? 2 : 1;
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
    double value = state.value == kAutomatic ? spec.slider_min : state.value;
    // Automatic sizes follow the picture's, so they range over orders of magnitude.
    const bool logarithmic = spec.has_automatic() && spec.slider_min > 0;
    if (!slider(value, {spec.slider_min, spec.slider_max}, slider_format(spec, state).c_str(),
                logarithmic)) {
        return std::nullopt;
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

std::optional<int> list_control(const char* label, const std::vector<std::string_view>& names,
                                int current, std::string_view help) {
    return labelled_row(label, help, [&] { return choice_list("##list", names, current, -1); });
}

std::optional<double> setting_control(const SettingSpec& spec, const SettingState& state) {
    const std::string help =
        fmt::format("{}\nThis is {}.{}{}", spec.help, state.source,
                    state.moved ? " Right-click to let it go." : "",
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
