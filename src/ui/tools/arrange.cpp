#include <cstdint>
#include <utility>

#include "sim/arrange.hpp"
#include "ui/tools/setting_rows.hpp"
#include "ui/tools/tool.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

constexpr double kMinHeight = 0.05;  ///< Metres.
constexpr double kMaxHeight = 50;
/// An angle this many degrees from a multiple of 45 snaps to it.
constexpr double kSnapDegrees = 3;

/// The selected object as it now lies, if it is whole.
std::optional<SceneObject> selected_whole(const Hand& hand) {
    const std::optional<int> object = hand.selection();
    const std::optional<std::size_t> whole =
        object ? hand.stage().find_whole(*object) : std::nullopt;
    return whole ? std::optional(as_it_lies(hand.stage(), hand.stage().pieces()[*whole]))
                 : std::nullopt;
}

class ArrangeTool : public Tool {
public:
    [[nodiscard]] bool selects_by_pointing() const override { return false; }

    void use(Hand& hand, const Pointer& pointer) override {
        const Grip under_pointer = draw_handles(hand, pointer);
        if (pointer.pressed) {
            grip_ = under_pointer;
            if (grip_ == Grip::None && pointer.hit) {
                hand.select(*pointer.hit);
                grip_ = Grip::Move;
            }
            start_ = selected_whole(hand);
            last_ = pointer.world;
            edited_ = false;
        } else if (pointer.held && start_ && grip_ != Grip::None) {
            // A loose object is held in place as long as the button is down.
            if (std::exchange(last_, pointer.world) != pointer.world ||
                (edited_ && !start_->pinned)) {
                hand.act(edit_for(*start_, pointer));
                edited_ = true;
            }
        }
    }

    void draw_options(Hand& hand) override {
        std::optional<SceneObject> object = selected_whole(hand);
        if (!object) {
            dim_text("Only a whole object can be arranged.");
            return;
        }
        if (checkbox("Flipped", object->flip, "Mirror it left to right.")) {
            hand.act(EditAction{.object = object->name, .flip = object->flip});
        }
        ImGui::SameLine();
        if (checkbox(
                "In a frame", object->anchored,
                "Shards that touch the frame stay in it until they are struck or knocked out.")) {
            hand.act(EditAction{.object = object->name, .anchored = object->anchored});
        }
    }

private:
    enum class Grip : std::uint8_t { None, Move, Resize, Rotate };

    /// Returns the handle that the pointer is on.
    static Grip draw_handles(const Hand& hand, const Pointer& pointer) {
        const std::optional<SceneObject> object = selected_whole(hand);
        if (!object) {
            return Grip::None;
        }
        const Affine to_screen = pointer.view.world_to_screen() * object->placement();
        const Vec2 size(object->sprite->size());
        const Ring box = box_ring(Vec2(0), size);
        const Vec2 top = to_screen({size.x / 2, 0});
        const Vec2 knob = top - unit_or_zero(to_screen.y_axis) * double{em(1.8F)};
        draw_line(box, true, to_screen, kAccent, 1.5F);
        draw_line({top, knob}, false, {}, kAccent, 1.5F);
        Grip grip = Grip::None;
        const auto handle = [&](Vec2 at, Grip its_grip) {
            draw_handle(at);
            grip = glm::distance(at, pointer.screen) < em(0.7F) ? its_grip : grip;
        };
        for (const Vec2 corner : box) {
            handle(to_screen(corner), Grip::Resize);
        }
        handle(knob, Grip::Rotate);
        return grip;
    }

    [[nodiscard]] EditAction edit_for(const SceneObject& start, const Pointer& pointer) const {
        const Vec2 was = pointer.press_world - start.centre;
        const Vec2 now = pointer.world - start.centre;
        const Vec2 centre =
            glm::clamp(grip_ == Grip::Move ? start.centre + now - was : start.centre, -kWorldReach,
                       kWorldReach);
        EditAction action{start.name, centre.x, centre.y, start.height, start.angle};
        if (grip_ == Grip::Resize) {
            action.height =
                std::clamp(start.height * glm::length(now) / std::max(glm::length(was), 1e-3),
                           kMinHeight, kMaxHeight);
        } else if (grip_ == Grip::Rotate) {
            const double angle = start.angle + (angle_of(now) - angle_of(was)) / kRadiansPerDegree;
            const double from_snap = std::remainder(angle, 45);
            action.angle = std::abs(from_snap) < kSnapDegrees ? angle - from_snap : angle;
        }
        action.continues = edited_;
        return action;
    }

    Grip grip_ = Grip::None;
    std::optional<SceneObject> start_;
    Vec2 last_{};
    bool edited_ = false;
};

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
        highlight_hit(hand, pointer, kDanger);
        if (pointer.pressed && pointer.hit) {
            hand.act(DeleteAction{pointer.target});
        }
    }
};

}  // namespace

std::unique_ptr<Tool> make_arrange_tool() {
    return std::make_unique<ArrangeTool>();
}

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
