#pragma once

#include "ui/modes/level_panel.hpp"
#include "ui/modes/mode.hpp"
#include "ui/modes/verdict_card.hpp"

namespace shatterbox {

/// A level: a few uses of a few tools, a goal and a verdict.
class ChallengeMode : public Mode {
public:
    ChallengeMode(const ModeParts& its_parts, Trial trial);

    [[nodiscard]] Task task_for(CommandId command) override;
    [[nodiscard]] std::optional<std::string> level_id() const override { return level().id; }
    /// A level cannot take a picture, so it is left first.
    void take_picture(const std::shared_ptr<const Sprite>& sprite, Vec2 point) override;
    [[nodiscard]] bool offers(const ToolKind& tool) const override;
    [[nodiscard]] std::string hint() const override;
    [[nodiscard]] bool animating() const override {
        return verdict_card_.animating() || hint() != hint_drawn_;
    }
    void update(double elapsed_seconds) override;
    void draw(bool ui_visible) override;

private:
    [[nodiscard]] const Level& level() const { return *document_->arranged().level; }
    virtual void leave_level() { parts.documents->go_back(); }
    void begin_attempt();

    std::shared_ptr<const Document> document_;
    Trial trial_;
    VerdictCard verdict_card_;
    std::string hint_drawn_;  ///< It may change when nothing moves any more.
    std::weak_ptr<const Session> attempt_;
    int failures_ = 0;         ///< Attempts that were left short of three stars.
    bool has_failed_ = false;  ///< This one has, if it is left now.
    Clue clue_ = Clue::Withheld;
};

}  // namespace shatterbox
