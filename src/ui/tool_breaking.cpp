#include "ui/crack_preview.hpp"
#include "ui/panel.hpp"
#include "ui/theme.hpp"
#include "ui/tool.hpp"
#include "ui/widgets.hpp"

namespace shatterbox {
namespace {

class ShatterTool : public Tool {
public:
    [[nodiscard]] ToolInfo info() const override {
        return {"Shatter", '1', "shatter",
                "Click anything to shatter it, or drop in a picture of your own"};
    }

    void use(Workbench& bench, const Pointer& pointer) override {
        if (!pointer.hit) {
            return;
        }
        if (pointer.pressed) {
            clicked_at_ = pointer.screen;
            bench.session.act(ShatterAction{pointer.target});
        } else if (bench.preferences.preview && clicked_at_ != pointer.screen &&
                   reach_of_tools(bench).overlaps({pointer.target, pointer.target})) {
            clicked_at_.reset();
            const Affine placement =
                bench.stage().pieces()[pointer.hit->piece].placement_at(bench.pacer.progress());
            preview_.draw(bench.stage(), *pointer.hit, bench.stage().settings(),
                          pointer.view.world_to_screen() * placement);
        }
    }

    void draw_options(Workbench& bench) override { draw_settings(SettingGroup::Pattern, bench); }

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
    [[nodiscard]] ToolInfo info() const override {
        return {"Slice", '3', "slice", "Drag a line right through something to cut it"};
    }

    void use(Workbench& bench, const Pointer& pointer) override {
        const SliceAction line =
            within({pointer.press_world, pointer.world}, reach_of_tools(bench));
        if (pointer.held) {
            draw_marked_lines({{line.from, line.to}}, pointer.view.world_to_screen());
        } else if (pointer.released) {
            bench.session.act(line);
        }
    }
};

class BlastTool : public Tool {
public:
    [[nodiscard]] ToolInfo info() const override {
        return {"Blast", '4', "blast", "Click to blow up all that is in the circle"};
    }

    void use(Workbench& bench, const Pointer& pointer) override {
        BlastAction blast = bench.challenge ? BlastAction() : blast_;
        blast.centre = pointer.world;
        if (pointer.over_world) {
            const bool allowed = reach_of_tools(bench).overlaps({blast.centre, blast.centre});
            draw_disc(pointer.screen, blast.radius * pointer.view.pixels_per_metre,
                      allowed ? kAccent : with_alpha(kText, 50));
        }
        if (pointer.pressed) {
            bench.session.act(blast);
        }
    }

    void draw_options(Workbench& /*bench*/) override {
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
