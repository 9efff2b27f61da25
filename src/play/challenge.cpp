#include "play/challenge.hpp"

namespace shatterbox {

Challenge::Challenge(const Session& first)
    : scene_(before_any_move(first.scene())),
      overrides_(first.overrides()),
      earns_stars_(level().hands_over(overrides_)) {}

std::optional<int> Challenge::follow(const Session& attempt, Progress& progress) {
    const bool is_live = !attempt.scene().is_replay;
    if (is_live) {
        overrides_ = attempt.overrides();
    }
    const std::optional<Referee>& referee = attempt.referee();
    if (std::exchange(seen_, attempt.outcome()) != Outcome::Open || seen_ == Outcome::Open ||
        !referee) {
        return std::nullopt;
    }
    if (is_live && earns_stars_) {
        progress.record(level().id, referee->stars());
    }
    return referee->stars();
}

}  // namespace shatterbox
