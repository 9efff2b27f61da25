#pragma once

#include "ui/tools/tool_context.hpp"

namespace shatterbox {

/// The group's controls, with the values that are in force for the selected object.
void draw_settings(SettingGroup group, ToolContext& context);
void draw_setting(const SettingSpec& spec, ToolContext& context);

/// The buttons that set Reach and Power together.
void draw_blow_choice(ToolContext& context);

/// Whether Crumble makes embers, and so lights wood.
bool makes_fire(const Stage& stage);
void draw_fire_switch(ToolContext& context);

/// The choice of material for new pictures and the material tool.
void draw_material_choice(ToolContext& context);

}  // namespace shatterbox
