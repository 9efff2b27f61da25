#pragma once

#include "ui/tool.hpp"

namespace shatterbox {

/// The sliders and the tool's options, down the left side. Returns its right edge.
float draw_panel(Workbench& bench, Tool& tool);

/// The group's controls, with the values that are in force for the selected object.
void draw_settings(SettingGroup group, Workbench& bench);
void draw_setting(const SettingSpec& spec, Workbench& bench);

/// An empty panel, to be ended with ImGui::End. Returns its right edge.
float begin_panel();

}  // namespace shatterbox
