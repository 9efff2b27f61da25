#include "ui/tools/tool.hpp"

#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

Vec2 corner_of_words(const Pointer& pointer) {
    return pointer.screen + Vec2(em(1), em(-2));
}

}  // namespace

void draw_warning(const std::string& words, const Pointer& pointer) {
    draw_label(words, corner_of_words(pointer), kDanger);
}

void draw_remark(const std::string& words, const Pointer& pointer) {
    draw_label(words, corner_of_words(pointer), kText);
}

void highlight(const Piece& piece, const Pointer& pointer, Rgba colour) {
    for (const Ring& outline : piece.shape->collider.outlines) {
        draw_line(outline, true,
                  pointer.view.world_to_screen() * piece.placement_at(pointer.progress), colour, 2);
    }
}

void highlight_hit(const ToolContext& context, const Pointer& pointer, Rgba colour) {
    if (pointer.hit) {
        highlight(context.stage().pieces()[pointer.hit->piece], pointer, colour);
    }
}

void highlight(const Joint& joint, const Pointer& pointer, Rgba colour) {
    const Affine to_screen = pointer.view.world_to_screen();
    if (spans(joint.definition.kind) && !joint.broken) {
        draw_line(joint.path(), false, to_screen, with_alpha(colour, 130), em(0.6F));
    }
    draw_disc(to_screen(joint.holds[1].at), em(0.75F), colour);
}

std::optional<int> joint_under(const ToolContext& context, const Pointer& pointer) {
    return pointer.over_world ? joint_near(context.stage(), pointer.world, pointer.metres(em(0.5F)))
                              : std::nullopt;
}

void draw_snap(const Snap& snap, const ToolContext& context, const Pointer& pointer) {
    for (const int axis : {0, 1}) {
        if (const std::optional<double> line = snap.lines[axis]) {
            Polyline ends{Vec2(0), context.stage().arena()};
            ends[0][axis] = ends[1][axis] = *line;
            draw_line(ends, false, pointer.view.world_to_screen(), with_alpha(kGoalColour, 170), 1);
        }
    }
}

}  // namespace shatterbox
