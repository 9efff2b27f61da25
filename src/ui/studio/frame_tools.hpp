#pragma once

#include "ui/studio/director.hpp"

namespace shatterbox {

/// The buttons that choose what a drag in the frame does, down the left of `area`. Returns their
/// right edge.
float draw_frame_tools(Director& director, const Bounds& area);

/// One line on how the chosen tool is used.
const char* hint_for_tool(const Director& director);

}  // namespace shatterbox
