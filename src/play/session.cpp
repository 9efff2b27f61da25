#include "play/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "formats/report.hpp"
#include "platform/error.hpp"
#include "platform/stopwatch.hpp"
#include "sim/shatter.hpp"
#include "sim/stage_frame.hpp"

namespace shatterbox {
namespace {

/// An undo point copies the whole stage, and only the last few are kept. This counts the first of
/// the `due` actions of `script` whose points nothing could ever return to.
std::size_t count_beyond_undo(std::span<const TimedAction> script, std::size_t due) {
    if (due <= kMaxUndos) {
        return 0;
    }
    const auto undo =
        std::ranges::find_if(script, is_one_of<UndoAction, RedoAction>, &TimedAction::action);
    std::size_t end = std::min(due, static_cast<std::size_t>(undo - script.begin()));
    const std::size_t run = end;
    std::size_t points = 0;
    while (end > 0 && points < kMaxUndos) {
        points += is_undoable(script[--end].action) ? 1 : 0;
    }
    return end > 0 && undo == script.end() ? run : end;
}

}  // namespace

Scene with_solution(Scene level, const std::string& file) {
    if (!level.level || level.level->solution.empty()) {
        throw Error(fmt::format("{}: there is no solution to play: it has no \"{}\"", file,
                                level.level ? "solution" : "goal"));
    }
    level = before_any_move(std::move(level));
    std::ranges::copy(level.level->solution, std::back_inserter(level.actions));
    std::ranges::stable_sort(level.actions, {}, &TimedAction::tick);
    return level;
}

Scene before_any_move(Scene level) {
    std::erase_if(level.actions, [](const TimedAction& timed) { return timed.by_player; });
    level.is_replay = false;
    level.warnings.clear();
    return level;
}

void play_to_verdict(Session& session) {
    const std::vector<TimedAction>& script = session.scene().actions;
    const int last = std::max(session.stage().tick(), script.empty() ? 0 : script.back().tick) +
                     kLongestWaitTicks;
    while (session.outcome() == Outcome::Open && session.stage().tick() < last) {
        session.advance();
    }
}

Session::Session(Scene scene, const Settings& flags, Start start)
    : scene_(std::move(scene)),
      simulation_(scene_, flags, scene_.level ? scene_.level->fixtures() : std::vector<Ring>()),
      first_settings_(stage().settings()),
      warnings_(scene_.warnings) {
    if (scene_.level) {
        referee_.emplace(scene_.level, stage());
    }

    // In a saved scene the flags are both its settings, for setting up, and forced from then on.
    log(SetAction{simulation_.layers().scripted.changes_from(first_settings_)}, {}, false);
    const Stopwatch stopwatch;
    if (start == Start::Playing) {
        play_script();
    }
    tick_ms_.push_back(static_cast<float>(stopwatch.milliseconds()));
}

Session::Session(Scene replay, const Checkpoint& checkpoint)
    : scene_(std::move(replay)),
      simulation_(checkpoint.simulation),
      first_settings_(scene_.settings.over({})),
      referee_(checkpoint.referee),
      next_scripted_(
          std::ranges::lower_bound(scene_.actions, checkpoint.tick(), {}, &TimedAction::tick) -
          scene_.actions.begin()) {
    // A replay has the game's sliders as forced settings.
    simulation_.apply(SetAction{overrides(), SettingRank::Forced});
    simulation_.apply(SetAction{Settings().changes_from(overrides()), SettingRank::Override});
}

Settings Session::top_layers() const {
    return overrides().over(simulation_.layers().forced);
}

void Session::log(Action action, const Settings& top_layers_before, bool by_player) {
    if (auto* placed = std::get_if<PlaceAction>(&action)) {
        placed->object.name = stage().objects().back().definition().name;
    }
    const auto* set = std::get_if<SetAction>(&action);
    if (const Settings forced = top_layers().changes_from(top_layers_before);
        forced != Settings()) {
        log_.push_back({stage().tick(), SetAction{forced, SettingRank::Forced}, by_player});
    }
    if (set == nullptr || (set->rank == SettingRank::Scripted && set->settings != Settings())) {
        log_.push_back({stage().tick(), std::move(action), by_player});
    }
}

void Session::collect_events() {
    std::erase_if(events_, [this](const Event& event) {
        return event.tick < stage().tick() - kTicksPerSecond;
    });
    for (Event& event : simulation_.take_events()) {
        if (std::optional<std::string> warning = warning_of(event)) {
            warnings_.push_back(*std::move(warning));
        }
        events_.push_back(std::move(event));
    }
    constexpr int kTicksKeptToHear = 6;
    std::erase_if(excitations_, [this](const Excitation& excitation) {
        return excitation.tick < stage().tick() - kTicksKeptToHear;
    });
    std::ranges::copy(simulation_.take_excitations(), std::back_inserter(excitations_));
    if (const auto& cause = stage().halt_cause();
        cause && !std::exchange(has_warned_of_halt_, true)) {
        warnings_.push_back(*cause);
    }
}

std::optional<std::string> Session::objection(const Action& move) const {
    return referee_ ? referee_->objection(move) : std::nullopt;
}

bool Session::apply(const Action& action, bool by_player, bool is_final) {
    const Settings before = top_layers();
    const Stopwatch stopwatch;
    if (!(by_player && referee_ ? referee_->play(action, simulation_)
                                : simulation_.apply(action, is_final))) {
        return false;
    }
    if (is_one_of<ShatterAction>(action)) {
        last_strike_ms_ = stopwatch.milliseconds();
    }
    if (is_undoable(action) || arranges(action) || rewinds(action)) {
        repeatable_.reset();
    }
    log(action, before, by_player);
    collect_events();
    return true;
}

void Session::play(const TimedAction& timed, bool is_final) {
    if (stage().halt_cause()) {
        return;
    }
    if (const auto refusal = timed.by_player ? objection(timed.action) : std::nullopt) {
        warnings_.push_back(
            fmt::format("the move at tick {} is refused: {}", timed.tick, *refusal));
    } else if (!apply(timed.action, timed.by_player, is_final && timed.tag == 0)) {
        warnings_.push_back(fmt::format("an action at tick {} hits no piece", timed.tick));
    } else if (timed.tag != 0) {
        tag_last_action(timed.tag);
    }
}

bool Session::play_script(std::size_t most) {
    const std::span<const TimedAction> rest = std::span(scene_.actions).subspan(next_scripted_);
    const auto due = static_cast<std::size_t>(
        std::ranges::find_if(
            rest,
            [&](const TimedAction& timed) { return script_start_ + timed.tick > stage().tick(); }) -
        rest.begin());
    const std::size_t finals = count_beyond_undo(rest, due);
    std::size_t played = 0;
    for (; played < due && next_scripted_ < most; ++played) {
        play(scene_.actions[next_scripted_++], played < finals);
    }
    return played > 0;
}

void Session::step() {
    simulation_.step();
    collect_events();
    if (referee_) {
        referee_->watch(simulation_);
    }
    if (stage().tick() % Checkpoints::kTicksBetween == 0) {
        add_checkpoint();
    }
}

void Session::add_checkpoint() {
    auto checkpoint =
        std::make_shared<const Checkpoint>(Checkpoint{std::move(simulation_), referee_});
    simulation_ = Simulation(checkpoint->simulation);
    checkpoints_.add(std::move(checkpoint), {take_start_.value_or(0), first_tick_since_reset()});
}

void Session::advance() {
    const Stopwatch stopwatch;
    const bool starts = ticks_to_start() == 1;
    if (starts) {
        move_sliders(start_tweaks_);
    }
    step();
    play_script();
    if (starts) {
        events_.clear();
        excitations_.clear();
    }
    tick_ms_.push_back(static_cast<float>(stopwatch.milliseconds()));
}

bool Session::act(Action action) {
    refusal_ = objection(action);
    if (refusal_) {
        return false;
    }

    auto* strike = std::get_if<ShatterAction>(&action);
    if (const auto hit = strike != nullptr ? stage().hit_test(strike->point) : std::nullopt) {
        strike->object = stage().object_of(stage().pieces()[hit->piece]).definition().name;
    }
    if (!apply(action, true)) {
        return false;
    }
    if (const auto* set = std::get_if<SetAction>(&action)) {
        tweaks_ =
            referee_ ? tweaks_ : set->settings.over(tweaks_);  // An attempt replays as it was.

        return true;
    }
    player_acted_ = true;
    tweaks_ = {};
    if (strike != nullptr && !events_.empty() && events_.back().lineage &&
        (events_.back().kind == Event::Kind::Break || events_.back().kind == Event::Kind::Crack)) {
        last_break_ = events_.back();
    }
    if (breaks(action)) {
        repeatable_ = {stage().tick(), std::move(action)};
    }
    return true;
}

void Session::tag_last_action(int tag) {
    simulation_.tag_last_action(tag);
    std::ranges::find_if(log_.rbegin(), log_.rend(), is_undoable, &TimedAction::action)->tag = tag;
    if (repeatable_) {
        repeatable_->tag = tag;
    }
}

// The objects are spelled out only where neither plain kind of reset would give them.
ResetAction Session::reset_to(const Scene& scene) const {
    if (scene.objects == simulation_.original_objects() &&
        scene.joints == simulation_.original_joints()) {
        return {true};
    }
    const bool script_resets =
        std::ranges::any_of(scene.actions, is_one_of<ResetAction>, &TimedAction::action);
    return !script_resets && scene.objects == simulation_.arrangement() &&
                   scene.joints == simulation_.arranged_joints()
               ? ResetAction()
               : ResetAction{false, scene.objects, scene.joints};
}

void Session::reset(const Scene& scene, int tag) {
    apply(SetAction{scene.settings.changes_from(simulation_.layers().scripted)}, false);
    apply(SetAction{Settings().changes_from(simulation_.layers().forced), SettingRank::Forced},
          false);
    if (act(reset_to(scene))) {
        tag_last_action(tag);
    }
    scene_.actions = scene.actions;
    next_scripted_ = 0;
    script_start_ = stage().tick();
    play_script();
}

std::vector<TimedAction> Session::unplayed() const {
    std::vector<TimedAction> rest(
        scene_.actions.begin() + static_cast<std::ptrdiff_t>(next_scripted_), scene_.actions.end());
    for (TimedAction& timed : rest) {
        timed.tick = std::min(kMaxTicks, timed.tick + script_start_);
    }
    return rest;
}

void Session::replace_unplayed(std::vector<TimedAction> rest) {
    scene_.actions.resize(next_scripted_);
    for (TimedAction& timed : rest) {
        timed.tick -= script_start_;
        scene_.actions.push_back(std::move(timed));
    }
}

std::shared_ptr<const Level> Session::solved_level() const {
    if (outcome() != Outcome::Won || !scene_.level->solution.empty()) {
        return scene_.level;
    }
    Level solved = *scene_.level;
    if (const Settings slid = first_settings_.changes_from(scene_.settings.over({}));
        slid != Settings() && solved.hands_over(slid)) {
        // The sliders were left so by an earlier attempt.
        solved.solution.push_back({0, SetAction{slid, SettingRank::Forced}, true});
    }
    std::ranges::copy_if(log_, std::back_inserter(solved.solution), &TimedAction::by_player);
    return std::make_shared<const Level>(std::move(solved));
}

Frame Session::frame(double progress) const {
    Frame frame = frame_of(stage(), progress);
    if (scene_.level) {
        scene_.level->mark(stage(), frame);
    }
    return frame;
}

std::string Session::report() const {
    return format_report(simulation_, referee_, tick_ms_);
}

std::vector<Event> Session::take_events() {
    return std::exchange(events_, {});
}

std::vector<std::string> Session::take_warnings() {
    return std::exchange(warnings_, {});
}

}  // namespace shatterbox
