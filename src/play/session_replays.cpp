// How a session makes replays of itself from its log and its checkpoints.

#include <algorithm>
#include <iterator>
#include <utility>

#include "play/session.hpp"

namespace shatterbox {
namespace {

/// A replay starts this long before its first action.
constexpr int kLeadInTicks = kTicksPerSecond / 2;

}  // namespace

int Session::first_tick_since_reset() const {
    int tick = 0;
    bool found = false;
    int reset_tick = 0;
    const auto note = [&](const TimedAction& timed) {
        if (is_one_of<ResetAction>(timed.action)) {
            reset_tick = timed.tick;
            found = false;
        } else if (!found && !is_one_of<SetAction>(timed.action)) {
            tick = std::max(reset_tick, timed.tick - kLeadInTicks);
            found = true;
        }
    };
    if (player_acted_) {
        std::ranges::for_each(log_, note);
    } else {
        std::ranges::for_each(scene_.actions, note);
    }
    return tick;
}

Session Session::resumed(Scene script, const Checkpoint& checkpoint) const {
    Session again(std::move(script), checkpoint);
    again.log_.assign(log_.begin(),
                      std::ranges::lower_bound(log_, checkpoint.tick(), {}, &TimedAction::tick));
    again.checkpoints_ = checkpoints_.until(checkpoint.tick());
    again.play_script();
    return again;
}

Session Session::rewound(int tick) const {
    const std::shared_ptr<const Checkpoint> checkpoint = checkpoints_.at(tick);
    Scene script = as_replay();
    script.warnings.clear();
    // The scene's own script plays on, unless it is one that a forgotten reset began.
    bool after_reset = false;
    std::erase_if(script.actions, [&](const TimedAction& timed) {
        const bool is_forgotten = timed.by_player && timed.tick >= tick;
        after_reset = after_reset || (is_forgotten && is_one_of<ResetAction>(timed.action));
        return is_forgotten || after_reset;
    });
    Session again =
        checkpoint ? resumed(std::move(script), *checkpoint) : Session(std::move(script), {});
    again.take_start_ = take_start_ < tick ? take_start_ : std::nullopt;
    again.player_acted_ = true;
    again.start_ = tick;
    return again;
}

Session Session::replay() const {
    const int start = take_start_.value_or(first_tick_since_reset());
    Scene script = player_acted_ || !scene_.is_replay ? as_replay() : scene_;
    script.warnings.clear();
    const std::shared_ptr<const Checkpoint> checkpoint = checkpoints_.before(start);
    Session again = checkpoint ? resumed(std::move(script), *checkpoint)
                               : Session(std::move(script), start == 0 ? tweaks_ : Settings());
    again.take_start_ = take_start_;
    again.start_ = start;
    again.start_tweaks_ = ticks_to_start() > 0 ? tweaks_.over(start_tweaks_) : tweaks_;
    if (start == 0) {
        again.move_sliders(tweaks_);
    }
    return again;
}

// The log has the sliders as forced settings, which a reset would take away.
void Session::take_over_from(const Session& game) {
    const SettingLayers& layers = game.simulation_.layers();
    apply(SetAction{layers.overrides.changes_from(overrides()), SettingRank::Override}, false);
    apply(SetAction{layers.forced.changes_from(simulation_.layers().forced), SettingRank::Forced},
          false);
}

Scene Session::as_replay() const {
    Scene saved = scene_;
    saved.settings = first_settings_;
    saved.actions.assign(log_.begin(), log_.end());
    std::ranges::move(unplayed(), std::back_inserter(saved.actions));
    saved.ticks = stage().tick();
    saved.is_replay = true;
    saved.level = solved_level();
    return saved;
}

}  // namespace shatterbox
