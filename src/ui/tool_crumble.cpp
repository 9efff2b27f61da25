#include "ui/panel.hpp"
#include "ui/theme.hpp"
#include "ui/tool.hpp"
#include "ui/widgets.hpp"

namespace shatterbox {
namespace {

class CrumbleTool : public Tool {
public:
    [[nodiscard]] bool selects_by_pointing() const override { return false; }
    [[nodiscard]] ToolInfo info() const override {
        return {"Crumble", '2', "crumble",
                "Click to crumble from there, or drag the marker and press Play"};
    }

    void use(Workbench& bench, const Pointer& pointer) override {
        if (bench.challenge) {  // No marker: a level has no Play.
            highlight_hit(bench, pointer, kAccent);
            if (pointer.pressed && pointer.hit) {
                bench.session.act(CrumbleAction{pointer.target});
            }
            return;
        }
        const std::optional<int> object = bench.selection();
        if (!object) {
            return;
        }
        const Settings& settings = bench.stage().settings();
        const Vec2 marker =
            pointer.view.world_to_screen()(frag_point(bench.stage(), *object, settings));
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
            bench.move_sliders(
                {{Setting::FragX, pointer.world.x}, {Setting::FragY, pointer.world.y}});
        } else if (pointer.hit &&
                   (pressed_marker_ ? pointer.released && !dragging_ : pointer.pressed)) {
            bench.select(*pointer.hit);
            bench.session.act(CrumbleAction{pointer.target});
        }
    }

    void draw_options(Workbench& bench) override {
        draw_buttons(bench);
        draw_settings(SettingGroup::Crumble, bench);
    }

private:
    static void draw_buttons(Workbench& bench) {
        const std::optional<int> object = bench.selection();
        if (!object) {
            return;
        }
        const std::string name = bench.stage().objects()[*object].definition().name;
        const bool frozen = bench.stage().objects()[*object].frozen;
        const auto control = [&](const char* label, CrumbleCommand command, std::string_view help) {
            ImGui::SameLine();
            if (button(label, help)) {
                bench.session.act(CrumbleControlAction{command, name});
            }
        };
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.2F), ImGui::GetStyle().ItemSpacing.y});
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                            {em(0.17F), ImGui::GetStyle().FramePadding.y});
        if (lit_button("Play", bench.session.simulation().crumbler().is_playing(*object) && !frozen,
                       {})) {
            bench.session.act(CrumbleAction{.object = name});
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
