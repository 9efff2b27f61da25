#pragma once

#include "ui/studio/director.hpp"
#include "ui/studio/frame_pointer.hpp"
#include "ui/tools/tool_context.hpp"

namespace shatterbox {

/// A lone picture as it was, for aiming at while its shards are away.
void draw_ghost(const Director& director, const ToolContext& context, const FramePointer& pointer);

/// A lone picture has all of its strikes marked, and any other scene only the selected one. Unless
/// it is `for_aiming`, nothing is drawn within a hole.
void draw_targets(const Director& director, const FramePointer& pointer, bool for_aiming);

/// Selects, aims and adds the strikes on a lone picture.
class StrikeHandle {
public:
    void use(Director& director, const FramePointer& pointer);

private:
    bool only_selects_ = false;
};

}  // namespace shatterbox
