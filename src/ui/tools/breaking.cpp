#include "ui/tools/crack_preview.hpp"
#include "ui/tools/setting_rows.hpp"
#include "ui/tools/slice_preview.hpp"
#include "ui/tools/tool.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

class ShatterTool : public Tool {
public:
    void use(ToolContext& context, const Pointer& pointer) override {
        if (!pointer.hit) {
            return;
        }
        const Hit hit = *pointer.hit;
        if (pointer.pressed) {
            clicked_at_ = pointer.screen;
            context.act(ShatterAction{pointer.target});
            return;
        }
        if (!context.rules.reach.overlaps({pointer.target, pointer.target})) {
            return;
        }
        const bool has_moved_on = clicked_at_ != pointer.screen;
        if (has_moved_on) {
            clicked_at_.reset();
        }
        if (has_moved_on && context.preferences().preview) {
            preview_.draw_cracks(context.stage(), hit, pointer);
        }
        // Between weak strikes on one spot, the words count up.
        if (const Piece& piece = context.stage().pieces()[hit.piece];
            has_moved_on || (piece.damage && piece.damage->power() > 0)) {
            preview_.draw_words(context.stage(), hit, pointer);
        }
    }

    void draw_options(ToolContext& context) override {
        draw_blow_choice(context);
        draw_settings(SettingGroup::Pattern, context);
    }

private:
    CrackPreview preview_;
    /// Until the mouse moves on from a click, no preview hides what the click did.
    std::optional<Vec2> clicked_at_;
};

/// The part of the line that is in the box. A line that misses it is left for the level to refuse.
SliceAction within(const SliceAction& line, const Bounds& box) {
    const Vec2 along = line.to - line.from;
    double enter = 0;
    double leave = 1;
    for (const int axis : {0, 1}) {
        if (along[axis] != 0) {
            const double at_min = (box.min[axis] - line.from[axis]) / along[axis];
            const double at_max = (box.max[axis] - line.from[axis]) / along[axis];
            enter = std::max(enter, std::min(at_min, at_max));
            leave = std::min(leave, std::max(at_min, at_max));
        } else if (line.from[axis] < box.min[axis] || line.from[axis] > box.max[axis]) {
            return line;
        }
    }
    const auto point_at = [&](double share) {
        return glm::clamp(line.from + along * share, box.min, box.max);
    };
    return enter < leave ? SliceAction{point_at(enter), point_at(leave)} : line;
}

class SliceTool : public Tool {
public:
    void use(ToolContext& context, const Pointer& pointer) override {
        const SliceAction line = within({pointer.press_world, pointer.world}, context.rules.reach);
        if (pointer.held) {
            preview_.draw(context.document().session(), line, pointer);
        } else if (pointer.released) {
            context.act(line);
        }
    }

private:
    SlicePreview preview_;
};

class BlastTool : public Tool {
public:
    void use(ToolContext& context, const Pointer& pointer) override {
        BlastAction blast = context.rules.plain ? BlastAction() : blast_;
        blast.centre = pointer.world;
        if (pointer.over_world) {
            const bool allowed = context.rules.reach.overlaps({blast.centre, blast.centre});
            draw_disc(pointer.screen, blast.radius * pointer.view.pixels_per_metre,
                      allowed ? kAccent : with_alpha(kText, 50));
        }
        if (pointer.pressed) {
            context.act(blast);
        }
    }

    void draw_options(ToolContext& /*context*/) override {
        number_control("Radius", blast_.radius, {0.3, 8}, "%.1f m", "How far the blast reaches.");
        number_control("Force", blast_.force, {0, 40}, "%.0f m/s",
                       "The speed given to what is at its centre.");
    }

private:
    BlastAction blast_;
};

}  // namespace

std::unique_ptr<Tool> make_shatter_tool() {
    return std::make_unique<ShatterTool>();
}

std::unique_ptr<Tool> make_slice_tool() {
    return std::make_unique<SliceTool>();
}

std::unique_ptr<Tool> make_blast_tool() {
    return std::make_unique<BlastTool>();
}

}  // namespace shatterbox
