#pragma once

#include "ui/commands.hpp"

namespace shatterbox {

/// Its close button clears `visible`.
void draw_key_list(const Commands& commands, bool scrolling_pans, bool& visible);

}  // namespace shatterbox
