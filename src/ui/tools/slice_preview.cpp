#include "ui/tools/slice_preview.hpp"

#include <algorithm>

#include "levels/wasted_slice.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

/// Points. A shorter stretch only grazes its piece, and is not worth words.
constexpr double kGrazing = 6;

void draw_cut(Vec2 from, Vec2 to) {
    draw_line({from, to}, false, {}, kInk, 8);
    draw_line({from, to}, false, {}, kAccent, 4.5F);
}

void draw_dashes(Vec2 from, Vec2 to, Rgba colour) {
    constexpr double kPeriod = 14;  // Points.
    draw_line({from, to}, false, {}, kInk, 8);
    const int count = static_cast<int>(std::clamp(glm::distance(from, to) / kPeriod, 1.0, 400.0));
    for (int dash = 0; dash < count; ++dash) {
        draw_line(
            {glm::mix(from, to, (dash + 0.2) / count), glm::mix(from, to, (dash + 0.8) / count)},
            false, {}, colour, 4.5F);
    }
}

}  // namespace

void SlicePreview::draw(const Session& session, const SliceAction& line, const Pointer& pointer) {
    const Stage& stage = session.stage();
    const std::uint64_t state =
        hash_combine(session.log_size(), stage.in_motion() ? stage.tick() : 0);
    if (line.from != line_.from || line.to != line_.to || state != state_) {
        line_ = {line.from, line.to};
        state_ = state;
        crossings_ = forecast_slice(stage, line);
    }
    const Affine to_screen = pointer.view.world_to_screen();
    draw_marked_lines({{line.from, line.to}}, to_screen);
    const bool leaves_cracks = !session.referee() || !is_wasted_in_a_level(crossings_, stage);
    const char* reason = nullptr;
    bool cracks_any = false;
    for (const Crossing& crossing : crossings_) {
        const Vec2 from = to_screen(crossing.stretch.from);
        const Vec2 to = to_screen(crossing.stretch.to);
        if (crossing.fate == Crossing::Fate::Cut) {
            draw_cut(from, to);
            continue;
        }
        const bool cracks = leaves_cracks && crossing.fate == Crossing::Fate::NotThrough;
        draw_dashes(from, to, cracks ? kAccent : kDanger);
        if (glm::distance(from, to) <= kGrazing) {
            continue;
        }
        cracks_any = cracks_any || cracks;
        if (reason == nullptr && !cracks) {
            reason = crossing.fate == Crossing::Fate::Unbreakable
                         ? "No cut at the red dashes: that does not break"
                         : "No cut at the red dashes: the line must divide the piece in two";
        }
    }
    if (reason != nullptr) {
        draw_warning(reason, pointer);
    } else if (cracks_any) {
        draw_remark("Leaves a crack at the dashes", pointer);
    }
}

}  // namespace shatterbox
