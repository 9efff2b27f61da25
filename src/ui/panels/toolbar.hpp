#pragma once

#include "ui/commands.hpp"
#include "ui/tools/toolbox.hpp"

namespace shatterbox {

// These draw the tools and the controls along the top, from `left`, and return their bottom edge.
float draw_sandbox_toolbar(Toolbox& tools, const ToolContext& context, Commands& commands,
                           float left);
float draw_editor_toolbar(Toolbox& tools, const ToolContext& context, Commands& commands,
                          float left);

}  // namespace shatterbox
