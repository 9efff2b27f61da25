#include "ui/modes/editor_mode.hpp"

#include <imgui.h>

#include "ui/panels/goal_display.hpp"
#include "ui/panels/sandbox_panel.hpp"
#include "ui/panels/toolbar.hpp"

namespace shatterbox {

EditorMode::EditorMode(Hand& hand, Toolbox& tools, Commands& commands, Viewer& viewer,
                       FileActions& files)
    : hand_(&hand), tools_(&tools), commands_(&commands), viewer_(&viewer), files_(&files) {
    hand.rules = {};
    tools.take(tool_named(hand.draft().objects.empty() ? "Place" : "Goal"));
    viewer.pacer = {};
}

void EditorMode::update(double /*elapsed_seconds*/) {
    if (!ImGui::IsAnyItemActive()) {
        hand_->let_go_of_sliders();
    }
}

void EditorMode::draw(bool ui_visible) {
    viewer_->free_corner = Vec2(0);
    if (ui_visible) {
        const float left = draw_editor_panel(*hand_, *tools_, *files_);
        const float top = draw_toolbar(*tools_, *hand_, *commands_, left);
        viewer_->free_corner = {left, draw_draft_bar(*hand_->draft().level, {left, top})};
    }
    draw_labels(hand_->draft().level->labels(hand_->stage()),
                viewer_->view(hand_->stage().arena()));
}

}  // namespace shatterbox
