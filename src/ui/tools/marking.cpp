#include "ui/tools/setting_rows.hpp"
#include "ui/tools/tool.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

class PinTool : public Tool {
public:
    void use(ToolContext& context, const Pointer& pointer) override {
        highlight_hit(context, pointer, kAccent);
        for (const Piece& piece : context.stage().pieces()) {
            if (piece.pinned) {
                draw_handle(pointer.view.world_to_screen()(piece.motion.position));
            }
        }
        if (pointer.pressed && pointer.hit) {
            context.act(
                PinAction{pointer.target, !context.stage().pieces()[pointer.hit->piece].pinned});
        }
    }
};

class MaterialTool : public Tool {
public:
    void use(ToolContext& context, const Pointer& pointer) override {
        highlight_hit(context, pointer, kAccent);
        if (pointer.pressed && pointer.hit) {
            context.act(
                EditAction{.object = context.select(*pointer.hit), .material = context.material});
        }
    }

    void draw_options(ToolContext& context) override { draw_material_choice(context); }
};

class DeleteTool : public Tool {
public:
    void use(ToolContext& context, const Pointer& pointer) override {
        if (const std::optional<int> joint = joint_under(context, pointer)) {
            highlight(context.stage().joints()[*joint], pointer, kDanger);
            if (pointer.pressed) {
                context.act(UnjoinAction{*joint});
            }
            return;
        }
        highlight_hit(context, pointer, kDanger);
        if (pointer.pressed && pointer.hit) {
            context.act(DeleteAction{pointer.target});
        }
    }
};

}  // namespace

std::unique_ptr<Tool> make_pin_tool() {
    return std::make_unique<PinTool>();
}

std::unique_ptr<Tool> make_material_tool() {
    return std::make_unique<MaterialTool>();
}

std::unique_ptr<Tool> make_delete_tool() {
    return std::make_unique<DeleteTool>();
}

}  // namespace shatterbox
