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
        } else if (bench.preferences.preview && clicked_at_ != pointer.screen) {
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

class SliceTool : public Tool {
public:
    [[nodiscard]] ToolInfo info() const override {
        return {"Slice", '3', "slice", "Drag a line right through something to cut it"};
    }

    void use(Workbench& bench, const Pointer& pointer) override {
        if (pointer.held) {
            draw_marked_lines({{pointer.press_world, pointer.world}},
                              pointer.view.world_to_screen());
        } else if (pointer.released) {
            bench.session.act(SliceAction{pointer.press_world, pointer.world});
        }
    }
};

class BlastTool : public Tool {
public:
    [[nodiscard]] ToolInfo info() const override {
        return {"Blast", '4', "blast", "Click to blow up all that is in the circle"};
    }

    void use(Workbench& bench, const Pointer& pointer) override {
        if (pointer.over_world) {
            draw_disc(pointer.screen, blast_.radius * pointer.view.pixels_per_metre, kAccent);
        }
        if (pointer.pressed) {
            blast_.centre = pointer.world;
            bench.session.act(blast_);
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
