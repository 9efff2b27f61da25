#include "play/challenge.hpp"

#include <fmt/core.h>

namespace shatterbox {

void Challenge::record(Progress& progress) const {
    if (const std::optional<Referee>& referee = session_->referee(); referee && earns_stars_) {
        progress.record(referee->level().id, referee->stars());
    }
}

void Challenge::settle(Progress& progress) {
    if (!session_ || !earns_stars_) {
        return;
    }
    if (const std::optional<Referee>& referee = session_->referee();
        referee && referee->outcome() == Outcome::Open && referee->standing().met) {
        play_to_verdict(*session_);
        if (const int stars = referee->stars(); stars > 0) {
            news_ = fmt::format("Your last try won {} star{}.", stars, stars == 1 ? "" : "s");
        }
    }
    record(progress);
}

std::optional<int> Challenge::follow(const Document& document, Progress& progress) {
    if (session_ != document.shared_session()) {
        settle(progress);
        session_ = document.shared_session();
        seen_ = Outcome::Open;
    }
    earns_stars_ = document.earns_stars() && !document.replaying();
    const std::optional<Referee>& referee = session_->referee();
    if (!referee || referee->outcome() == seen_) {
        return std::nullopt;
    }
    seen_ = referee->outcome();
    record(progress);
    return referee->stars();
}

}  // namespace shatterbox
