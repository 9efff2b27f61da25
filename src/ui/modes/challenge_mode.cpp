#include "ui/modes/challenge_mode.hpp"

#include <algorithm>

#include "play/campaign.hpp"
#include "play/saved_replay.hpp"
#include "ui/panels/goal_display.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {

ChallengeMode::ChallengeMode(const ModeParts& its_parts, Trial trial)
    : Mode(its_parts, {.edits = false}),
      document_(parts.documents->shared_document()),
      trial_(trial) {
    parts.context->rules = {level().zone.value_or(ToolRules().reach), true};
    parts.context->select(level().goal.objects.front());
    begin_attempt();
}

Mode::Task ChallengeMode::task_for(CommandId command) {
    OpenDocuments* documents = parts.documents;
    FileActions* files = parts.files;
    if (const std::optional<DailyRun>& run = documents->run()) {
        const auto go_on = [documents, is_decided = run->outcome != Outcome::Open] {
            if (is_decided) {
                documents->go_on_with_run();
            }
        };
        return command == CommandId::NextLevel ? Task(go_on) : nullptr;
    }
    const bool is_replay_file = dynamic_cast<const AttemptReplay*>(document_.get()) != nullptr;
    if (command == CommandId::LevelEditor) {
        return editing_task();
    }
    if (command == CommandId::ShareLevel && !is_replay_file) {
        return [files] { files->share_level(); };
    }
    if (command == CommandId::KeepLevel && !is_replay_file && !document_->origin().file.empty() &&
        !documents->is_own_level()) {
        return [documents] { documents->keep_level(); };
    }
    if (const auto next = command == CommandId::NextLevel ? source_after(level()) : std::nullopt) {
        return [files, source = *next] { files->open(source); };
    }
    return nullptr;
}

void ChallengeMode::take_picture(const std::shared_ptr<const Sprite>& sprite, Vec2 point) {
    leave_level();
    Mode::take_picture(sprite, point);
}

void ChallengeMode::begin_attempt() {
    attempt_ = parts.context->document().shared_session();
    // The tool with the most uses, and of those the last to be taught, is what the level is about.
    const ToolKind* best = tool_kinds().data();
    for (const ToolKind& kind : tool_kinds()) {
        best = uses_of(level().uses, kind.move) >= uses_of(level().uses, best->move) ? &kind : best;
    }
    parts.tools->take(*best);
    parts.viewer->pacer.resume();
}

bool ChallengeMode::offers(const ToolKind& tool) const {
    return has_a_use(tool, parts.context->document());
}

std::string ChallengeMode::hint() const {
    const std::optional<Referee>& referee = parts.context->document().session().referee();
    if (!referee || referee->outcome() != Outcome::Open) {
        return "";
    }
    if (parts.context->document().replaying()) {
        return "Press R to play the level yourself";
    }
    if (referee->only_waits() && referee->standing().met) {
        return "The goal is met. Press Enter to hurry the verdict";
    }
    if (!offers(parts.tools->in_hand())) {
        return parts.documents->run()
                   ? "Watch how it ends, or press Enter to hurry"
                   : "No uses are left: press Enter to hurry the verdict, or R to retry";
    }

    const bool past_par =
        referee->used() > 0 && referee->used() >= referee->level().par && !referee->standing().met;
    if (past_par && referee->is_at_rest()) {
        return "Not there yet. Spend a spare use, or press R to retry";
    }
    return std::string(hint_in_level(parts.tools->in_hand(), parts.context->stage()));
}

void ChallengeMode::update(double /*elapsed_seconds*/) {
    const Document& document = parts.context->document();
    if (attempt_.lock() != document.shared_session()) {
        failures_ += std::exchange(has_failed_, false) ? 1 : 0;
        begin_attempt();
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
        if (!offers(parts.tools->in_hand()) && offers(kind)) {
            parts.tools->take(kind);
        }
    }
}

void ChallengeMode::draw(bool ui_visible) {
    hint_drawn_ = hint();
    const std::optional<Referee>& referee = parts.context->document().session().referee();
    if (!referee) {
        return;
    }
    const float left = ui_visible
                           ? draw_level_panel(*referee, trial_, *parts.documents, *parts.context,
                                              *parts.tools, *parts.commands, clue_)
                           : 0;
    parts.viewer->free_corner = {
        left, draw_goal_bar(*referee, {left, ui_visible ? ImGui::GetFrameHeight() : 0})};
    verdict_card_.draw(*referee, trial_, *parts.documents, *parts.commands,
                       parts.viewer->free_area());
    const std::vector<TimedAction>& solution = referee->level().solution;
    if (const auto first = std::ranges::find_if(
            solution, [](const TimedAction& timed) { return move_of(timed.action).has_value(); });
        clue_ == Clue::Shown && referee->used() == 0 && first != solution.end()) {
        draw_move(first->action, parts.context->stage(),
                  parts.viewer->view(parts.context->stage().arena()));
    }
    draw_labels(referee->level().labels(parts.context->stage()),
                parts.viewer->view(parts.context->stage().arena()));
}

}  // namespace shatterbox
