#pragma once

#include <string_view>
#include "ui/tool.hpp"

namespace shatterbox {

/// In place of the sandbox's panel: the level's hint, tools, sliders and stars. Returns its right
/// edge.
float draw_level_panel(Workbench& bench, const Toolbox& tools);

/// Always, in the sandbox. In a level, while the attempt is open and the tool has a use left.
bool is_usable(const Workbench& bench, std::size_t tool);
/// Moves on from a tool that is not.
void keep_a_usable_tool(Workbench& bench);

/// How to use the tool in hand, or what the level is waiting for.
std::string_view level_hint(const Workbench& bench);

}  // namespace shatterbox
