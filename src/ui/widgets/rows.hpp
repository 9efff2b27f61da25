#pragma once

#include "ui/widgets/control_map.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {

/// A label, the control that `draw` makes, and one tooltip for both.
template <class Draw>
auto labelled_row(std::string_view label, std::string_view help, Draw draw) {
    ImGui::PushID(label.data(), label.data() + label.size());
    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    text(label);
    ImGui::SameLine(label_width());
    ImGui::SetNextItemWidth(-1);
    auto result = draw();
    name_item(label);
    ImGui::EndGroup();
    tooltip(help);
    ImGui::PopID();
    return result;
}

/// The switch, list or slider alone. It gives the new value if the player changed it.
std::optional<double> setting_widget(const SettingSpec& spec, const SettingState& state);

}  // namespace shatterbox
