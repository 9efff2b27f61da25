#include "ui/modes/challenge_mode.hpp"

#include "ui/panels/goal_display.hpp"
#include "ui/panels/level_panel.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {

ChallengeMode::ChallengeMode(const Level& level, const Progress& progress, Hand& hand,
                             Toolbox& tools, Commands& commands, Viewer& viewer)
    : progress_(&progress), hand_(&hand), tools_(&tools), commands_(&commands), viewer_(&viewer) {
    hand.rules = {level.zone.value_or(ToolRules().reach), true};
    hand.select(level.goal.objects.front());
    begin_attempt(level);
}

void ChallengeMode::begin_attempt(const Level& level) {
    attempt_ = hand_->document().shared_session();
    // The tool with the most uses, and of those the last to be taught, is what the level is about.
    const ToolKind* best = tool_kinds().data();
    for (const ToolKind& kind : tool_kinds()) {
        best = uses_of(level.uses, kind.move) >= uses_of(level.uses, best->move) ? &kind : best;
    }
    tools_->take(*best);
    viewer_->pacer.resume();
}

bool ChallengeMode::offers(const ToolKind& tool) const {
    return has_a_use(tool, hand_->document());
}

std::string ChallengeMode::hint() const {
    const std::optional<Referee>& referee = hand_->document().session().referee();
    if (!referee || referee->outcome() != Outcome::Open) {
        return "";
    }
    if (hand_->document().replaying()) {
        return "Press R to play the level yourself";
    }
    if (!offers(tools_->in_hand())) {
        return "No uses are left: watch how it ends, or press R to retry";
    }
    const bool past_par =
        referee->used() > 0 && referee->used() >= referee->level().par && !referee->standing().met;
    return past_par && !hand_->stage().in_motion()
               ? "Not there yet. Spend a spare use, or press R to retry"
               : std::string(tools_->in_hand().move_hint);
}

void ChallengeMode::update(double /*elapsed_seconds*/) {
    const Document& document = hand_->document();
    if (attempt_.lock() != document.shared_session()) {
        begin_attempt(*document.level());
    }
    for (const ToolKind& kind : tool_kinds()) {
        if (!offers(tools_->in_hand()) && offers(kind)) {
            tools_->take(kind);
        }
    }
}

void ChallengeMode::draw(bool ui_visible) {
    const std::optional<Referee>& referee = hand_->document().session().referee();
    if (!referee) {
        return;
    }
    const float left =
        ui_visible ? draw_level_panel(*referee, *progress_, *hand_, *tools_, *commands_) : 0;
    viewer_->free_corner = {
        left, draw_goal_bar(*referee, {left, ui_visible ? ImGui::GetFrameHeight() : 0})};
    verdict_card_.draw(*referee, *commands_, viewer_->free_area());
    draw_labels(referee->level().labels(hand_->stage()), viewer_->view(hand_->stage().arena()));
}

}  // namespace shatterbox
