#include "ui/tools/tool.hpp"

#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {

void draw_warning(const std::string& words, const Pointer& pointer) {
    draw_label(words, pointer.screen + Vec2(em(1), em(-2)), kDanger);
}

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
