#pragma once

#include "ui/commands.hpp"
#include "ui/tool.hpp"

namespace shatterbox {

/// Runs the command, is lit while it is on, and has its key in the tooltip.
void command_button(const char* label, const UiCommand& command, Vec2 size, std::string_view help,
                    Workbench& bench);

/// The menus, and beside them the status line.
void draw_menu_bar(Workbench& bench, double frame_ms);

/// The tools and the play controls, along the top from `left`. Returns its bottom edge.
float draw_toolbar(Workbench& bench, const Toolbox& tools, float left);

void draw_key_list(Workbench& bench, const Toolbox& tools);

}  // namespace shatterbox
