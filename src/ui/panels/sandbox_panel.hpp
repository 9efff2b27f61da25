#pragma once

#include "ui/commands.hpp"
#include "ui/file_actions.hpp"
#include "ui/tools/toolbox.hpp"

namespace shatterbox {

/// The sliders and the tool's options, down the left side. Returns its right edge.
float draw_sandbox_panel(ToolContext& context, const Toolbox& tools, Commands& commands,
                         FileActions& files, double frame_ms);
/// The same for the editor, with the level's words.
float draw_editor_panel(ToolContext& context, const Toolbox& tools, FileActions& files);

}  // namespace shatterbox
