#include "ui/modes/sandbox_mode.hpp"

#include <SDL.h>

#include <utility>

#include "play/saved_replay.hpp"
#include "ui/panels/goal_display.hpp"
#include "ui/panels/sandbox_panel.hpp"
#include "ui/panels/toolbar.hpp"

namespace shatterbox {

SandboxMode::SandboxMode(const ModeParts& its_parts, std::shared_ptr<Sandbox> sandbox)
    : Mode(its_parts, {.tunes = true}), sandbox_(std::move(sandbox)) {
    parts.context->rules = {};
}

Mode::Task SandboxMode::task_for(CommandId command) {
    constexpr double kLeastRewindTicks = 20;  // A tap of the key goes back this far.
    if (Rewinder& rewinder = parts.viewer->rewinder;
        command == CommandId::Rewind && rewinder.can_go_back()) {
        return [&rewinder] { rewinder.go_back(kLeastRewindTicks); };
    }
    return command == CommandId::LevelEditor ? editing_task() : nullptr;
}

std::string SandboxMode::hint() const {
    const Document& document = parts.context->document();
    if (parts.tuner->enabled()) {
        return document.session().repeatable() ? "Tuning: move a slider to see the strike change"
                                               : "Tuning: strike something to loop it";
    }
    if (document.replaying()) {
        return dynamic_cast<const SandboxReplay*>(&document) != nullptr
                   ? "Keep it as a scene to get what was built in it"
                   : "";
    }
    const bool first_tool = &parts.tools->in_hand() == tool_kinds().data();
    if (first_tool && !document.hint().empty()) {
        return document.hint();
    }
    return first_tool && !parts.context->selection()
               ? "An empty room. Drop in a picture, or press 7 to place one"
               : std::string(parts.tools->in_hand().hint);
}

void SandboxMode::follow_rewind(double elapsed_seconds) {
    constexpr double kRewindSpeed = 2;
    Viewer& viewer = *parts.viewer;
    Rewinder& rewinder = viewer.rewinder;
    rewinder.follow(*sandbox_, viewer.effects);
    if (rewinder.shown() == nullptr) {
        return;
    }
    const int key = parts.commands->entry(CommandId::Rewind).shortcut.key;
    if (SDL_GetKeyboardState(nullptr)[SDL_GetScancodeFromKey(key)] != 0) {
        rewinder.go_back(kRewindSpeed * elapsed_seconds * kTicksPerSecond);
    } else {
        rewinder.resume(*sandbox_);
    }
    if (rewinder.resuming() && !sandbox_->replaying()) {
        viewer.follow(sandbox_->shared_session());
        viewer.effects = rewinder.shown()->effects();
        rewinder.stop();
    }
}

void SandboxMode::update(double elapsed_seconds) {
    parts.tuner->update(*sandbox_->shared_session());
    follow_rewind(elapsed_seconds);
}

void SandboxMode::draw(bool ui_visible) {
    parts.viewer->free_corner = Vec2(0);
    if (ui_visible) {
        const float left = draw_sandbox_panel(*parts.context, *parts.tools, *parts.commands,
                                              *parts.files, parts.viewer->frame_ms);
        parts.viewer->free_corner = {
            left, draw_sandbox_toolbar(*parts.tools, *parts.context, *parts.commands, left)};
    }
    draw_labels(object_labels(parts.context->stage()),
                parts.viewer->view(parts.context->stage().arena()));
}

}  // namespace shatterbox
