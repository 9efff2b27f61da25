#pragma once

#include <memory>
#include <string>

#include "play/level_draft.hpp"
#include "ui/modes/challenge_mode.hpp"

namespace shatterbox {

/// A level that is being made: the tools that build, with time standing still.
class EditorMode : public Mode {
public:
    EditorMode(const ModeParts& its_parts, std::shared_ptr<LevelDraft> draft);

    [[nodiscard]] bool offers(const ToolKind& tool) const override { return tool.builds(); }
    [[nodiscard]] Task task_for(CommandId command) override;
    [[nodiscard]] bool is_over() const override { return draft_->is_testing(); }
    [[nodiscard]] std::optional<std::string> level_id() const override { return ""; }
    [[nodiscard]] std::string hint() const override {
        return std::string(parts.tools->in_hand().hint);
    }
    void draw(bool ui_visible) override;

private:
    std::shared_ptr<LevelDraft> draft_;
};

/// The test of a level that is being made. It is played as a friend would play it.
class TestMode : public ChallengeMode {
public:
    TestMode(const ModeParts& its_parts, std::shared_ptr<LevelDraft> draft);

    [[nodiscard]] Task task_for(CommandId command) override;
    [[nodiscard]] bool is_over() const override { return !draft_->is_testing(); }
    [[nodiscard]] std::optional<std::string> level_id() const override { return ""; }

private:
    void leave_level() override { draft_->end_test(); }

    std::shared_ptr<LevelDraft> draft_;
};

}  // namespace shatterbox
