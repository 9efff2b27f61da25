#include "ui/modes/challenge_mode.hpp"

#include <algorithm>

#include "ui/panels/goal_display.hpp"
#include "ui/panels/level_panel.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {

ChallengeMode::ChallengeMode(const Level& level, const Desk& desk, Hand& hand, Toolbox& tools,
                             Commands& commands, Viewer& viewer)
    : desk_(&desk), hand_(&hand), tools_(&tools), commands_(&commands), viewer_(&viewer) {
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
    if (referee->only_waits() && referee->standing().met) {
        return "The goal is met. Press Enter to hurry the verdict";
    }
    if (!offers(tools_->in_hand())) {
        return desk_->run() ? "Watch how it ends, or press Enter to hurry"
                            : "No uses are left: press Enter to hurry the verdict, or R to retry";
    }

    const bool past_par =
        referee->used() > 0 && referee->used() >= referee->level().par && !referee->standing().met;
    if (past_par && referee->is_at_rest()) {
        return "Not there yet. Spend a spare use, or press R to retry";
    }
    return std::string(hint_in_level(tools_->in_hand(), hand_->stage()));
}

void ChallengeMode::update(double /*elapsed_seconds*/) {
    const Document& document = hand_->document();
    if (attempt_.lock() != document.shared_session()) {
        failures_ += std::exchange(has_failed_, false) ? 1 : 0;
        begin_attempt(*document.level());
    }
    if (const std::optional<Referee>& referee = document.session().referee();
        referee && !document.replaying()) {
        constexpr int kFailuresForClue = 3;
        has_failed_ = referee->used() > 0 && referee->stars() < kMostStars;
        const bool has_clue = !referee->level().clue.empty() || !referee->level().solution.empty();
        const int failures =
            failures_ + (has_failed_ && referee->outcome() != Outcome::Open ? 1 : 0);
        clue_ = std::max(clue_,
                         has_clue && failures >= kFailuresForClue ? Clue::Offered : Clue::Withheld);
    }
    for (const ToolKind& kind : tool_kinds()) {
        if (!offers(tools_->in_hand()) && offers(kind)) {
            tools_->take(kind);
        }
    }
}

void ChallengeMode::draw(bool ui_visible) {
    hint_drawn_ = hint();
    const std::optional<Referee>& referee = hand_->document().session().referee();
    if (!referee) {
        return;
    }
    const float left =
        ui_visible ? draw_level_panel(*referee, *desk_, *hand_, *tools_, *commands_, clue_) : 0;
    viewer_->free_corner = {
        left, draw_goal_bar(*referee, {left, ui_visible ? ImGui::GetFrameHeight() : 0})};
    verdict_card_.draw(*referee, *desk_, *commands_, viewer_->free_area());
    const std::vector<TimedAction>& solution = referee->level().solution;
    if (const auto first = std::ranges::find_if(
            solution, [](const TimedAction& timed) { return move_of(timed.action).has_value(); });
        clue_ == Clue::Shown && referee->used() == 0 && first != solution.end()) {
        draw_move(first->action, hand_->stage(), viewer_->view(hand_->stage().arena()));
    }
    draw_labels(referee->level().labels(hand_->stage()), viewer_->view(hand_->stage().arena()));
}

}  // namespace shatterbox
