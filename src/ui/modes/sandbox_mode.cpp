#include "ui/modes/sandbox_mode.hpp"

#include "ui/panels/goal_display.hpp"
#include "ui/panels/sandbox_panel.hpp"
#include "ui/panels/toolbar.hpp"

namespace shatterbox {

SandboxMode::SandboxMode(Hand& hand, Toolbox& tools, Commands& commands, Viewer& viewer,
                         FileActions& files, Tuner& tuner)
    : hand_(&hand),
      tools_(&tools),
      commands_(&commands),
      viewer_(&viewer),
      files_(&files),
      tuner_(&tuner) {
    hand.rules = {};
}

std::string SandboxMode::hint() const {
    const Document& document = hand_->document();
    if (tuner_->enabled()) {
        return document.session().repeatable() ? "Tuning: move a slider to see the strike change"
                                               : "Tuning: strike something to loop it";
    }
    if (document.replaying()) {
        return document.is_recording() ? "Keep it as a scene to get what was built in it" : "";
    }
    const bool first_tool = &tools_->in_hand() == tool_kinds().data();
    if (first_tool && !document.hint().empty()) {
        return document.hint();
    }
    return first_tool && !hand_->selection()
               ? "An empty room. Drop in a picture, or press 7 to place one"
               : std::string(tools_->in_hand().hint);
}

void SandboxMode::update(double /*elapsed_seconds*/) {
    tuner_->update(*hand_->document().shared_session());
}

void SandboxMode::draw(bool ui_visible) {
    viewer_->free_corner = Vec2(0);
    if (ui_visible) {
        const float left =
            draw_sandbox_panel(*hand_, *tools_, *commands_, *files_, viewer_->frame_ms);
        viewer_->free_corner = {left, draw_toolbar(*tools_, *hand_, *commands_, left)};
    }
    draw_labels(object_labels(hand_->stage()), viewer_->view(hand_->stage().arena()));
}

}  // namespace shatterbox
