#include "ui/tools/setting_rows.hpp"
#include "ui/tools/tool.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

class CrumbleTool : public Tool {
public:
    [[nodiscard]] bool selects_by_pointing() const override { return false; }

    void use(ToolContext& context, const Pointer& pointer) override {
        if (!pointer.hit && makes_fire(context.stage()) && joint_under(context, pointer)) {
            draw_warning("A rope catches from burning wood: light that", pointer);
        }
        if (context.rules.plain) {  // No marker: there is no Play to use it.
            highlight_hit(context, pointer, kAccent);
            if (pointer.pressed && pointer.hit) {
                context.act(CrumbleAction{pointer.target});
            }
            return;
        }
        const std::optional<int> object = context.selection();
        if (!object) {
            return;
        }
        const Settings& settings = context.stage().settings();
        const Vec2 marker =
            pointer.view.world_to_screen()(frag_point(context.stage(), *object, settings));
        const bool on_marker =
            pointer.over_world && glm::distance(marker, pointer.screen) < em(0.7F);
        draw_disc(marker, em(on_marker ? 0.8F : 0.65F), kAccent);
        draw_handle(marker);

        // A press on the marker is a drag if the mouse then moves, and otherwise a click like any
        // other.
        pressed_marker_ = pointer.pressed ? on_marker : pressed_marker_;
        const bool moved =
            glm::distance(pointer.world, pointer.press_world) * pointer.view.pixels_per_metre >
            em(0.3F);
        dragging_ = pressed_marker_ && !pointer.pressed && (dragging_ || moved);
        if (dragging_ && pointer.held && glm::distance(marker, pointer.screen) > 1) {
            context.move_sliders(
                {{Setting::FragX, pointer.world.x}, {Setting::FragY, pointer.world.y}});
        } else if (pointer.hit &&
                   (pressed_marker_ ? pointer.released && !dragging_ : pointer.pressed)) {
            context.select(*pointer.hit);
            context.act(CrumbleAction{pointer.target});
        }
    }

    void draw_options(ToolContext& context) override {
        draw_buttons(context);
        draw_fire_switch(context);
        draw_settings(SettingGroup::Crumble, context);
    }

private:
    static void draw_buttons(ToolContext& context) {
        const std::optional<int> object = context.selection();
        if (!object) {
            return;
        }
        const std::string name = context.stage().objects()[*object].definition().name;
        const bool frozen = context.stage().objects()[*object].frozen;
        const auto control = [&](const char* label, CrumbleCommand command, std::string_view help) {
            ImGui::SameLine();
            if (button(label, help)) {
                context.act(CrumbleControlAction{command, name});
            }
        };
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.2F), ImGui::GetStyle().ItemSpacing.y});
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                            {em(0.17F), ImGui::GetStyle().FramePadding.y});
        if (lit_button(
                "Play",
                context.document().session().simulation().crumbler().is_playing(*object) && !frozen,
                {})) {
            context.act(CrumbleAction{.object = name});
        }
        tooltip("Crumble the whole object from the marker.");
        control("Pause", CrumbleCommand::Pause, "Freeze the front and the fragments.");
        control("UnPause", CrumbleCommand::Resume, "Go on from a pause.");
        control("Stop", CrumbleCommand::Stop, "Leave the rest as it is.");
        control("Restore", CrumbleCommand::Restore, "Make the object whole again.");
        ImGui::PopStyleVar(2);
    }

    bool pressed_marker_ = false;
    bool dragging_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_crumble_tool() {
    return std::make_unique<CrumbleTool>();
}

}  // namespace shatterbox
