#pragma once

#include "ui/tool.hpp"

namespace shatterbox {

/// The menus, and beside them the status line.
void draw_menu_bar(Workbench& bench, double frame_ms);

/// The tools and the play controls, along the top from `left`. Returns its bottom edge.
float draw_toolbar(Workbench& bench, const Toolbox& tools, float left);

void draw_key_list(Workbench& bench, const Toolbox& tools);

}  // namespace shatterbox
