#include "ui/crack_preview.hpp"

#include "sim/shatter.hpp"
#include "ui/overlays.hpp"

namespace shatterbox {

void CrackPreview::draw(const Stage& stage, const Hit& hit, const Settings& settings,
                        const Affine& to_screen) {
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
    // A light line in a dark one shows on any picture.
    for (const Polyline& line : lines_) {
        draw_line(line, false, to_screen, {8, 10, 20, 190}, 3.5F);
    }
    for (const Polyline& line : lines_) {
        draw_line(line, false, to_screen, {255, 255, 255, 255}, 1.3F);
    }
}

}  // namespace shatterbox
