#pragma once

#include "ui/modes/mode.hpp"
#include "ui/panels/level_panel.hpp"
#include "ui/panels/verdict_card.hpp"

namespace shatterbox {

/// A level: a few uses of a few tools, a goal and a verdict.
class ChallengeMode : public Mode {
public:
    ChallengeMode(const Level& level, const Desk& desk, Hand& hand, Toolbox& tools,
                  Commands& commands, Viewer& viewer);

    [[nodiscard]] bool is_free_play() const override { return false; }
    [[nodiscard]] bool offers(const ToolKind& tool) const override;
    [[nodiscard]] std::string hint() const override;
    [[nodiscard]] bool animating() const override {
        return verdict_card_.animating() || hint() != hint_drawn_;
    }
    void update(double elapsed_seconds) override;
    void draw(bool ui_visible) override;

private:
    void begin_attempt(const Level& level);

    const Desk* desk_;
    Hand* hand_;
    Toolbox* tools_;
    Commands* commands_;
    Viewer* viewer_;
    VerdictCard verdict_card_;
    std::string hint_drawn_;  ///< It may change when nothing moves any more.
    std::weak_ptr<const Session> attempt_;
    int failures_ = 0;         ///< Attempts that were left short of three stars.
    bool has_failed_ = false;  ///< This one has, if it is left now.
    Clue clue_ = Clue::Withheld;
};

}  // namespace shatterbox
