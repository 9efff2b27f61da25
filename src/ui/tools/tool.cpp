#include "ui/tools/tool.hpp"

#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {

void highlight_hit(const Hand& hand, const Pointer& pointer, Rgba colour) {
    if (!pointer.hit) {
        return;
    }
    const Piece& piece = hand.stage().pieces()[pointer.hit->piece];
    for (const Ring& outline : piece.shape->collider.outlines) {
        draw_line(outline, true,
                  pointer.view.world_to_screen() * piece.placement_at(pointer.progress), colour, 2);
    }
}

}  // namespace shatterbox
