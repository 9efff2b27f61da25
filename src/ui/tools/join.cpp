#include <algorithm>
#include <cmath>

#include "platform/names.hpp"
#include "ui/tools/tool.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

constexpr double kUsualStrength = 1000;  ///< Newtons.
constexpr double kUsualTorque = 100;     ///< Newton metres.
constexpr double kUsualLimit = 45;       ///< Degrees.
constexpr double kWidestLimit = 360;     ///< Degrees.

/// The whole objects at the point, topmost first.
std::vector<const Piece*> wholes_at(const Stage& stage, Vec2 point) {
    std::vector<const Piece*> found;
    for (const Piece& piece : stage.pieces()) {
        const Pixel pixel = pixel_at(piece.placement.unapply(point));
        if (piece.is_whole() && piece.shape->is_solid_at(pixel)) {
            found.insert(found.begin(), &piece);
        }
    }
    return found;
}

/// Where a joint would end.
struct End {
    std::string object;  ///< Empty for the wall.
    Vec2 point{};
};

/// On an object, it is drawn to the middle of its picture, so that a wheel runs true.
End end_at(const Stage& stage, const Pointer& pointer) {
    const Piece* piece = pointer.hit ? &stage.pieces()[pointer.hit->piece] : nullptr;
    if (piece == nullptr || !piece->is_whole()) {
        return {"", pointer.world};
    }
    const SceneObject& object = stage.object_of(*piece).definition();
    const Vec2 size(object.sprite->size());
    Vec2 pixel = piece->placement.unapply(pointer.target);
    for (const int axis : {0, 1}) {
        if (std::abs(pixel[axis] - size[axis] / 2) * object.metres_per_pixel() <
            pointer.metres(5)) {
            pixel[axis] = size[axis] / 2;
        }
    }
    return {object.name, piece->placement(pixel)};
}

/// A joint between things that cannot move would do nothing, so the first is let go.
void add_joint(ToolContext& context, const SceneJoint& joint) {
    const Stage& stage = context.stage();
    const auto pinned = [&](const std::string& name) -> const Piece* {
        const std::optional<int> object = stage.find_object(name);
        const std::optional<std::size_t> whole = object ? stage.find_whole(*object) : std::nullopt;
        return whole && stage.pieces()[*whole].pinned ? &stage.pieces()[*whole] : nullptr;
    };
    const bool lets_go = pinned(joint.objects[0]) != nullptr &&
                         (joint.objects[1].empty() || pinned(joint.objects[1]) != nullptr);
    if (!context.act(JoinAction{joint})) {
        return;
    }
    if (lets_go) {
        context.act(EditAction{.object = joint.objects[0], .continues = true, .pinned = false});
    }
    context.picked = {.joints = {static_cast<int>(context.stage().joints().size()) - 1}};
}

class JoinTool : public Tool {
public:
    [[nodiscard]] bool picks() const override { return true; }

    void use(ToolContext& context, const Pointer& pointer) override {
        context.picked.objects.clear();
        const std::optional<int> picked = picked_joint(context);
        if (picked) {
            highlight(context.stage().joints()[*picked], pointer, kAccent);
        }
        if (pointer.pressed) {
            start_ = end_at(context.stage(), pointer);
            hook_ = hook_under(context, pointer);
            moved_ = false;
        }
        if (hook_ && pointer.held && (moved_ || pointer.has_dragged())) {
            move_hook(context, *hook_, pointer.world);
        } else if (!moved_ && spans(next_.kind) && (pointer.held || pointer.released) &&
                   pointer.has_dragged()) {
            stretch(context, pointer);
        } else if (pointer.released && !moved_) {
            click(context, pointer);
        } else if (const std::optional<int> joint = joint_under(context, pointer);
                   joint && !pointer.held) {
            highlight(context.stage().joints()[*joint], pointer, kText);
        } else {
            highlight_hit(context, pointer, kAccent);
        }
    }

    void draw_options(ToolContext& context) override {
        if (const std::optional<int> kind =
                button_row(names_in(kJointKinds), static_cast<int>(next_.kind))) {
            next_ = {kJointKinds.at(*kind).kind};
            context.picked = {};
        }
        const std::optional<int> picked = picked_joint(context);
        SceneJoint joint = picked ? as_it_hangs(context.stage().joints()[*picked]) : next_;
        const JointTraits& traits = traits_of(joint.kind);
        dim_text(picked ? "The picked " + std::string(traits.name) : traits.summary);
        const bool changed = draw_rows(joint, picked.has_value());
        if (changed && picked) {
            context.act(JoinAction{joint, picked, sliding_});
        } else if (changed) {
            next_ = joint;
        }
        sliding_ = ImGui::IsAnyItemActive() && (sliding_ || changed);
    }

private:
    static std::optional<int> picked_joint(const ToolContext& context) {
        const std::set<int>& joints = context.picked.joints;
        return joints.size() == 1 && *joints.begin() < std::ssize(context.stage().joints())
                   ? std::optional(*joints.begin())
                   : std::nullopt;
    }

    /// The fixed end of a rope or spring.
    static std::optional<int> hook_under(const ToolContext& context, const Pointer& pointer) {
        for (int index = 0; index < std::ssize(context.stage().joints()); ++index) {
            const Joint& joint = context.stage().joints()[index];
            if (spans(joint.definition.kind) && joint.holds[1].is_fixed() &&
                glm::distance(joint.holds[1].at, pointer.world) < pointer.metres(em(0.6F))) {
                return index;
            }
        }
        return std::nullopt;
    }

    void move_hook(ToolContext& context, int index, Vec2 to) {
        if (index >= std::ssize(context.stage().joints()) ||
            context.stage().joints()[index].holds[1].at == to) {
            return;
        }
        SceneJoint joint = as_it_hangs(context.stage().joints()[index]);
        joint.points[1] = to;
        joint.length.reset();
        context.act(JoinAction{joint, index, std::exchange(moved_, true)});
        context.picked = {.joints = {index}};
    }

    void stretch(ToolContext& context, const Pointer& pointer) const {
        std::array ends{start_, end_at(context.stage(), pointer)};
        if (ends[0].object.empty()) {
            std::swap(ends[0], ends[1]);
        }
        // A rope that is nearly upright is meant to be, or its load would sway.
        if (ends[1].object.empty() &&
            std::abs(ends[1].point.x - ends[0].point.x) < pointer.metres(6)) {
            ends[1].point.x = ends[0].point.x;
        }
        const bool can_join = ends[0].object != ends[1].object;
        const Affine to_screen = pointer.view.world_to_screen();
        draw_line({ends[0].point, ends[1].point}, false, to_screen, can_join ? kAccent : kDanger,
                  3);
        draw_handle(to_screen(ends[0].point));
        draw_handle(to_screen(ends[1].point));
        highlight_hit(context, pointer, kAccent);
        if (!can_join) {
            draw_warning(ends[0].object.empty() ? "One end must be on a whole object"
                                                : "End on another object, or on the wall",
                         pointer);
        } else if (pointer.released) {
            SceneJoint joint = next_;
            joint.objects = {ends[0].object, ends[1].object};
            joint.points = {ends[0].point, ends[1].point};
            add_joint(context, joint);
        }
    }

    void click(ToolContext& context, const Pointer& pointer) const {
        const std::optional<int> old = joint_under(context, pointer);
        const End end = end_at(context.stage(), pointer);
        if (old || spans(next_.kind) || end.object.empty()) {
            context.picked = {.joints = old ? std::set{*old} : std::set<int>()};
            return;
        }
        SceneJoint joint = next_;
        joint.objects = {end.object, ""};
        joint.points = {end.point, end.point};
        for (const Piece* piece : wholes_at(context.stage(), end.point)) {
            const std::string& name = context.stage().object_of(*piece).definition().name;
            if (name != end.object && joint.objects[1].empty()) {
                joint.objects[1] = name;
            }
        }
        add_joint(context, joint);
    }

    static bool draw_motor_rows(SceneJoint& joint) {
        bool changed = number_control(
            "Motor", joint.motor, {-360, 360}, "%.0f°/s",
            "It turns the upper object anticlockwise. At 0 the hinge swings freely.");
        if (joint.motor == 0) {
            return changed;
        }
        if (bool stalls = joint.torque.has_value();
            checkbox("It can stall", stalls,
                     "Otherwise the motor is strong enough for all that is joined to it.")) {
            joint.torque = stalls ? std::optional(kUsualTorque) : std::nullopt;
            changed = true;
        }
        if (joint.torque) {
            changed |= typed_number("Torque", *joint.torque, {0, 1e6}, "%.1f N·m",
                                    "A kilogram held out a metre needs about 10 N·m.");
        }
        return changed;
    }

    static bool draw_limit_rows(SceneJoint& joint) {
        bool changed = false;
        if (bool stops = joint.has_limits();
            checkbox("It has limits", stops, "The hinge stops at an angle each way.")) {
            joint.min_angle = stops ? std::optional(-kUsualLimit) : std::nullopt;
            joint.max_angle = stops ? std::optional(kUsualLimit) : std::nullopt;
            joint.turned = 0;
            changed = true;
        }
        if (!joint.has_limits()) {
            return changed;
        }
        if (double least = joint.min_angle.value_or(-kWidestLimit);
            number_control("Min angle", least, {-kWidestLimit, 0}, "%.0f°",
                           "How far the upper object can turn clockwise.")) {
            joint.min_angle = std::min(least, joint.max_angle.value_or(least));
            changed = true;
        }
        if (double most = joint.max_angle.value_or(kWidestLimit);
            number_control("Max angle", most, {0, kWidestLimit}, "%.0f°",
                           "How far the upper object can turn anticlockwise.")) {
            joint.max_angle = std::max(most, joint.min_angle.value_or(most));
            changed = true;
        }
        return changed;
    }

    static bool draw_rows(SceneJoint& joint, bool exists) {
        bool changed = false;
        if (double length = joint.full_length();
            exists && spans(joint.kind) &&
            number_control("Length", length, {0.1, 20}, "%.2f m",
                           "A longer rope hangs slack. A shorter spring pulls.")) {
            joint.length = length;
            changed = true;
        }
        if (traits_of(joint.kind).turns) {
            changed |= draw_motor_rows(joint);
            changed |= draw_limit_rows(joint);
        }
        if (traits_of(joint.kind).is_elastic) {
            changed |= number_control("Stiffness", joint.frequency, {0.3, 6}, "%.1f Hz",
                                      "How often it bounces with its objects on it.");
        }
        if (bool snaps = joint.strength.has_value();
            checkbox("It can snap", snaps, "Under too hard a pull.")) {
            joint.strength = snaps ? std::optional(kUsualStrength) : std::nullopt;
            changed = true;
        }
        if (joint.strength) {
            changed |= typed_number("Strength", *joint.strength, {1, 1e6}, "%.0f N",
                                    "A kilogram hanging still pulls with about 10 N.");
        }
        return changed;
    }

    SceneJoint next_;
    End start_;
    std::optional<int> hook_;  ///< The joint whose fixed end was pressed.
    bool moved_ = false;
    bool sliding_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_join_tool() {
    return std::make_unique<JoinTool>();
}

}  // namespace shatterbox
