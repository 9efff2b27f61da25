#include "ui/modes/editor_mode.hpp"

#include <utility>

#include <imgui.h>

#include "ui/panels/goal_display.hpp"
#include "ui/panels/sandbox_panel.hpp"
#include "ui/panels/toolbar.hpp"

namespace shatterbox {

namespace {

/// Gives the tasks that a draft has both in the editor and in its test.
Mode::Task draft_task(CommandId command, const ModeParts& parts) {
    if (command == CommandId::ShareLevel) {
        return [files = parts.files] { files->share_level(); };
    }
    if (command == CommandId::KeepLevel && !parts.documents->is_own_level()) {
        return [documents = parts.documents] { documents->keep_level(); };
    }
    return nullptr;
}

}  // namespace

EditorMode::EditorMode(const ModeParts& its_parts, std::shared_ptr<LevelDraft> draft)
    : Mode(its_parts, {.time_runs = false}), draft_(std::move(draft)) {
    parts.context->rules = {.time_runs = false};
    parts.tools->take(tool_named(draft_->arranged().objects.empty() ? "Place" : "Goal"));
    parts.viewer->pacer = {};
}

Mode::Task EditorMode::task_for(CommandId command) {
    if (command == CommandId::TestLevel) {
        return [draft = draft_] { draft->start_test(); };
    }
    return draft_task(command, parts);
}

void EditorMode::draw(bool ui_visible) {
    parts.viewer->free_corner = Vec2(0);
    if (ui_visible) {
        const float left = draw_editor_panel(*parts.context, *parts.tools, *parts.files);
        const float top = draw_editor_toolbar(*parts.tools, *parts.context, *parts.commands, left);
        parts.viewer->free_corner = {left, draw_draft_bar(draft_->level(), {left, top})};
    }
    draw_labels(draft_->level().labels(parts.context->stage()),
                parts.viewer->view(parts.context->stage().arena()));
}

TestMode::TestMode(const ModeParts& its_parts, std::shared_ptr<LevelDraft> draft)
    : ChallengeMode(its_parts, Trial::Test), draft_(std::move(draft)) {}

Mode::Task TestMode::task_for(CommandId command) {
    if (command == CommandId::LevelEditor) {
        return [draft = draft_] { draft->end_test(); };
    }
    return draft_task(command, parts);
}

}  // namespace shatterbox
