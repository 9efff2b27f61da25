#include "ui/tools/setting_rows.hpp"
#include "ui/tools/tool.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

class PinTool : public Tool {
public:
    void use(Hand& hand, const Pointer& pointer) override {
        highlight_hit(hand, pointer, kAccent);
        for (const Piece& piece : hand.stage().pieces()) {
            if (piece.pinned) {
                draw_handle(pointer.view.world_to_screen()(piece.motion.position));
            }
        }
        if (pointer.pressed && pointer.hit) {
            hand.act(PinAction{pointer.target, !hand.stage().pieces()[pointer.hit->piece].pinned});
        }
    }
};

class MaterialTool : public Tool {
public:
    void use(Hand& hand, const Pointer& pointer) override {
        highlight_hit(hand, pointer, kAccent);
        if (pointer.pressed && pointer.hit) {
            hand.act(EditAction{.object = hand.select(*pointer.hit), .material = hand.material});
        }
    }

    void draw_options(Hand& hand) override { draw_material_choice(hand); }
};

class DeleteTool : public Tool {
public:
    void use(Hand& hand, const Pointer& pointer) override {
        if (const std::optional<int> joint = joint_under(hand, pointer)) {
            highlight(hand.stage().joints()[*joint], pointer, kDanger);
            if (pointer.pressed) {
                hand.act(UnjoinAction{*joint});
            }
            return;
        }
        highlight_hit(hand, pointer, kDanger);
        if (pointer.pressed && pointer.hit) {
            hand.act(DeleteAction{pointer.target});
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
