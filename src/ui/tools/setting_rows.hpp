#pragma once

#include "ui/tools/hand.hpp"

namespace shatterbox {

/// The group's controls, with the values that are in force for the selected object.
void draw_settings(SettingGroup group, Hand& hand);
void draw_setting(const SettingSpec& spec, Hand& hand);

/// Whether Crumble makes embers, and so lights wood.
bool makes_fire(const Stage& stage);
void draw_fire_switch(Hand& hand);

/// The choice of material for new pictures and the material tool.
void draw_material_choice(Hand& hand);

}  // namespace shatterbox
