#include "sim/arrange.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ui/tools/tool.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

constexpr Range kObjectHeight{0.05, 50};  ///< Metres, as are the next.
constexpr Range kRoomWidth{6, 100};
constexpr Range kRoomHeight{4, 60};
/// An angle this many degrees from a multiple of 45 snaps to it.
constexpr double kSnapDegrees = 3;

/// The object that is picked, as it now lies, if there is just one and it is whole.
std::optional<SceneObject> lone_object(const ToolContext& context) {
    Clipping clipping = clipping_of(context.stage(), context.picked);
    return clipping.objects.size() == 1 ? std::optional(std::move(clipping.objects[0]))
                                        : std::nullopt;
}

void draw_picked(const ToolContext& context, const Pointer& pointer) {
    const Stage& stage = context.stage();
    for (const Piece& piece : stage.pieces()) {
        if (context.picked.objects.contains(stage.object_of(piece).definition().name)) {
            highlight(piece, pointer, kAccent);
        }
    }
    for (const int index : context.picked.joints) {
        if (index < std::ssize(stage.joints())) {
            highlight(stage.joints()[index], pointer, kAccent);
        }
    }
}

void draw_weight(const Stage& stage, const std::string& name) {
    if (const std::optional<int> index = stage.find_object(name)) {
        const Object& object = stage.objects()[*index];
        const double mass = object.mass_of(*object.whole());
        dim_text(object.floats() ? fmt::format("It lifts {:.1f} kg", kBalloonLift * mass)
                                 : fmt::format("It weighs {:.1f} kg", mass));
    }
}

class ArrangeTool : public Tool {
public:
    [[nodiscard]] bool selects_by_pointing() const override { return false; }
    [[nodiscard]] bool picks() const override { return true; }

    void use(ToolContext& context, const Pointer& pointer) override {
        draw_picked(context, pointer);
        const Grip under_pointer = draw_handles(context, pointer);
        if (pointer.pressed) {
            grip_ = under_pointer == Grip::None ? pick(context, pointer) : under_pointer;
            start_ = clipping_of(context.stage(), context.picked);
            last_ = pointer.world;
            edited_ = false;
        } else if (grip_ == Grip::Box && (pointer.held || pointer.released)) {
            pick_in_box(context, pointer);
        } else if (pointer.held && !start_.objects.empty() && (edited_ || pointer.has_dragged())) {
            drag(context, pointer);
        }
    }

    void draw_options(ToolContext& context) override {
        if (std::optional<SceneObject> object = lone_object(context)) {
            draw_weight(context.stage(), object->name);
            draw_object_rows(context, *object);
        } else {
            ImGui::PushTextWrapPos();
            dim_text(
                context.picked.objects.size() > 1
                    ? fmt::format("{} objects. The Edit menu copies and deletes them.",
                                  context.picked.objects.size())
                    : "Click a whole object, or drag a box around several. Shift adds to them.");
            ImGui::PopTextWrapPos();
        }
        checkbox("Snap", snaps_,
                 "Line up with the room and with other objects, or else keep to 10 cm steps.");
        draw_room_rows(context);
    }

private:
    enum class Grip : std::uint8_t { None, Move, Resize, Rotate, Box };

    Grip pick(ToolContext& context, const Pointer& pointer) {
        const bool adds = ImGui::GetIO().KeyShift;
        if (!pointer.hit) {
            before_box_ = adds ? context.picked : Selection();
            context.picked = before_box_;
            return Grip::Box;
        }
        const std::string name = context.select(*pointer.hit);
        if (adds && context.picked.objects.erase(name) == 0) {
            context.picked.objects.insert(name);
        } else if (!adds && !context.picked.objects.contains(name)) {
            context.picked = {{name}};
        }
        return Grip::Move;
    }

    void pick_in_box(ToolContext& context, const Pointer& pointer) const {
        if (!pointer.has_dragged()) {
            if (const std::optional<int> joint = joint_under(context, pointer)) {
                context.picked.joints.insert(*joint);
            }
            return;
        }
        const Bounds box = pointer.dragged_box();
        const Affine to_screen = pointer.view.world_to_screen();
        draw_convex(box_ring(box.min, box.max), to_screen, with_alpha(kAccent, 30));
        draw_line(box_ring(box.min, box.max), true, to_screen, kAccent, 1);
        context.picked = selection_in(context.stage(), box);
        context.picked.objects.insert(before_box_.objects.begin(), before_box_.objects.end());
        context.picked.joints.insert(before_box_.joints.begin(), before_box_.joints.end());
    }

    void drag(ToolContext& context, const Pointer& pointer) {
        Vec2 offset = pointer.world - pointer.press_world;
        if (grip_ == Grip::Move && snaps_) {
            const Snap snapped =
                snap(context.stage(), {start_.box.min + offset, start_.box.max + offset},
                     context.picked, pointer.metres(em(0.4F)));
            draw_snap(snapped, context, pointer);
            offset += snapped.shift;
        }
        // What is loose is held in place as long as the button is down.
        const bool would_fall =
            context.rules.time_runs && !std::ranges::all_of(start_.objects, &SceneObject::pinned);
        if (std::exchange(last_, pointer.world) == pointer.world && edited_ && !would_fall) {
            return;
        }
        if (grip_ == Grip::Move) {
            context.move_picked(start_, offset, edited_);
        } else {
            context.act(reshaping(start_.objects[0], pointer));
        }
        edited_ = true;
    }

    /// Returns the handle that the pointer is on.
    static Grip draw_handles(const ToolContext& context, const Pointer& pointer) {
        const std::optional<SceneObject> object = lone_object(context);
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

    [[nodiscard]] EditAction reshaping(const SceneObject& start, const Pointer& pointer) const {
        const Vec2 was = pointer.press_world - start.centre;
        const Vec2 now = pointer.world - start.centre;
        const Vec2 centre = within_limits(start.centre);
        EditAction action{start.name, centre.x, centre.y, start.height, start.angle};
        if (grip_ == Grip::Resize) {
            action.height =
                std::clamp(start.height * glm::length(now) / std::max(glm::length(was), 1e-3),
                           kObjectHeight.min, kObjectHeight.max);
        } else {
            const double angle = start.angle + (angle_of(now) - angle_of(was)) / kRadiansPerDegree;
            const double from_snap = std::remainder(angle, 45);
            action.angle = snaps_ && std::abs(from_snap) < kSnapDegrees ? angle - from_snap : angle;
        }
        action.continues = edited_;
        return action;
    }

    static void draw_object_rows(ToolContext& context, SceneObject& object) {
        constexpr Range kReach{-kWorldReach, kWorldReach};
        const std::string& name = object.name;
        object.angle = std::round(object.angle * 10) / 10 + 0.0;  // Never "-0.0".
        if (typed_number("X", object.centre.x, kReach, "%.2f m",
                         "Of its middle, from the left wall.")) {
            context.act(EditAction{.object = name, .x = object.centre.x});
        }
        if (typed_number("Y", object.centre.y, kReach, "%.2f m",
                         "Of its middle, above the floor.")) {
            context.act(EditAction{.object = name, .y = object.centre.y});
        }
        if (typed_number("Height", object.height, kObjectHeight, "%.2f m", "Its width follows.")) {
            context.act(EditAction{.object = name, .height = object.height});
        }
        if (typed_number("Angle", object.angle, {-360, 360}, "%.1f°", "Anticlockwise.")) {
            context.act(EditAction{.object = name, .angle = object.angle});
        }
        if (checkbox("Flipped", object.flip, "Mirror it left to right.")) {
            context.act(EditAction{.object = name, .flip = object.flip});
        }
        ImGui::SameLine();
        if (checkbox(
                "In a frame", object.anchored,
                "Shards that touch the frame stay in it until they are struck or knocked out.")) {
            context.act(EditAction{.object = name, .anchored = object.anchored});
        }
    }

    static void draw_room_rows(ToolContext& context) {
        constexpr std::string_view kHelp =
            "Type a size and press Enter. The scene starts again, and the walls stop short of any "
            "object.";
        Vec2 arena = context.stage().arena();
        const bool wider = typed_number("Room width", arena.x, kRoomWidth, "%.1f m", kHelp);
        const bool higher = typed_number("Room height", arena.y, kRoomHeight, "%.1f m", kHelp);
        if (!wider && !higher) {
            return;
        }
        for (const SceneObject& object : context.document().session().simulation().arrangement()) {
            const double needed =
                std::min(context.stage().arena().x, object.centre.x + object.size().x / 2);
            arena.x = std::max(arena.x, needed);
        }
        context.resize_room(arena);
    }

    Grip grip_ = Grip::None;
    Clipping start_;
    Selection before_box_;
    Vec2 last_{};
    bool edited_ = false;
    bool snaps_ = true;
};

}  // namespace

std::unique_ptr<Tool> make_arrange_tool() {
    return std::make_unique<ArrangeTool>();
}

}  // namespace shatterbox
