#include "ui/tools/crack_preview.hpp"

#include "sim/shatter.hpp"
#include "ui/widgets/drawing.hpp"

namespace shatterbox {

void CrackPreview::draw(const Stage& stage, const Hit& hit, const Settings& settings,
                        const Projective& to_screen) {
    const Piece& piece = stage.pieces()[hit.piece];
    if (shape_ != piece.shape || pixel_ != hit.pixel || settings_ != settings) {
        shape_ = piece.shape;
        pixel_ = hit.pixel;
        settings_ = settings;
        const std::optional<Strike> plan = plan_strike(stage, hit, settings);
        lines_ = plan ? trace_borders(plan->partition.map,
                                      stage.object_of(piece).shape_detail(settings).edges)
                      : std::vector<Polyline>();
    }
    draw_marked_lines(lines_, to_screen);
}

}  // namespace shatterbox
