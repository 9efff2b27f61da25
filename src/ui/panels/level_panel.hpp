#pragma once

#include "play/progress.hpp"
#include "ui/commands.hpp"
#include "ui/tools/toolbox.hpp"

namespace shatterbox {

/// In place of the sandbox's panel: the level's hint, tools, sliders and stars. Returns its right
/// edge.
float draw_level_panel(const Referee& referee, const Progress& progress, Hand& hand, Toolbox& tools,
                       Commands& commands);

/// While the attempt is open and is the player's, and the tool has a use left.
bool has_a_use(const ToolKind& tool, const Document& document);

}  // namespace shatterbox
