#pragma once

#include "ui/commands.hpp"
#include "ui/tools/toolbox.hpp"

namespace shatterbox {

/// The tools and the play controls, along the top from `left`. Returns its bottom edge.
float draw_toolbar(Toolbox& tools, const Hand& hand, Commands& commands, float left);

}  // namespace shatterbox
