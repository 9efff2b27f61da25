#include "play/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <random>
#include <utility>

#include "formats/report.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "platform/error.hpp"
#include "platform/stopwatch.hpp"
#include "play/layout.hpp"
#include "sim/stage_frame.hpp"

namespace shatterbox {
namespace {

/// A replay starts this long before its first action.
constexpr int kLeadInTicks = kTicksPerSecond / 2;

}  // namespace

Scene open_files(const std::vector<std::string>& files) {
    if (files.empty()) {
        return load_scene("builtin:showcase");
    }
    std::optional<Scene> scene;
    std::vector<std::shared_ptr<const Sprite>> sprites;
    for (const std::string& file : files) {
        if (!is_scene(file)) {
            sprites.push_back(load_sprite(file));
        } else if (scene) {
            throw UsageError(fmt::format("{}: only one scene can be open at a time", file));
        } else {
            scene = load_scene(file);
        }
    }
    if (!scene) {
        return scene_of_sprites(sprites);
    }
    for (const auto& sprite : sprites) {
        SceneObject object =
            hang_in_free_space(sprite, scene->arena / 2.0, Simulation(*scene, {}).stage());
        object.name = scene->name_for(*sprite);
        scene->objects.push_back(std::move(object));
    }
    return *std::move(scene);
}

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

Session start_session(Scene scene, Settings remembered, const Settings& flags) {
    if (scene.is_replay || scene.level || !scene.actions.empty()) {
        return {std::move(scene), flags};
    }
    if (!scene.settings.has(Setting::Seed)) {
        const auto seeds = static_cast<unsigned>(spec_of(Setting::Seed).slider_max);
        scene.settings.set(Setting::Seed, 1 + std::random_device()() % seeds);
    }
    remembered = Settings().changes_from(scene.settings).over(remembered);
    return {std::move(scene), flags.over(remembered)};
}

Settings Session::top_layers() const {
    return overrides().over(simulation_.layers().forced);
}

void Session::log(const Action& action, const Settings& top_layers_before, bool by_player) {
    const auto* set = std::get_if<SetAction>(&action);
    if (const Settings forced = top_layers().changes_from(top_layers_before);
        forced != Settings()) {
        log_.push_back({stage().tick(), SetAction{forced, SettingRank::Forced}, by_player});
    }
    if (set == nullptr || (set->rank == SettingRank::Scripted && set->settings != Settings())) {
        log_.push_back({stage().tick(), action, by_player});
    }
}

void Session::collect_events() {
    std::erase_if(events_, [this](const Event& event) {
        return event.tick < stage().tick() - kTicksPerSecond;
    });
    std::ranges::move(simulation_.take_events(), std::back_inserter(events_));
}

std::optional<std::string> Session::objection(const Action& move) const {
    return referee_ ? referee_->objection(move) : std::nullopt;
}

bool Session::apply(const Action& action, bool by_player) {
    const Settings before = top_layers();
    const Stopwatch stopwatch;
    if (!(by_player && referee_ ? referee_->play(action, simulation_)
                                : simulation_.apply(action))) {
        return false;
    }
    if (is_one_of<ShatterAction>(action)) {
        last_strike_ms_ = stopwatch.milliseconds();
    }
    if (is_undoable(action) || is_one_of<UndoAction>(action)) {
        repeatable_.reset();
    }
    log(action, before, by_player);
    collect_events();
    return true;
}

bool Session::play_script(std::size_t most) {
    const std::size_t first = next_scripted_;
    while (next_scripted_ < std::min(most, scene_.actions.size()) &&
           script_start_ + scene_.actions[next_scripted_].tick <= stage().tick()) {
        const TimedAction& timed = scene_.actions[next_scripted_++];
        if (const auto refusal = timed.by_player ? objection(timed.action) : std::nullopt) {
            warnings_.push_back(
                fmt::format("the move at tick {} is refused: {}", timed.tick, *refusal));
        } else if (!apply(timed.action, timed.by_player)) {
            warnings_.push_back(fmt::format("an action at tick {} hits no piece", timed.tick));
        }
    }
    return next_scripted_ != first;
}

void Session::step() {
    simulation_.step();
    collect_events();
    if (referee_) {
        referee_->watch(simulation_);
    }
}

void Session::advance() {
    const Stopwatch stopwatch;
    step();
    play_script();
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
    unsaved_ = unsaved_ || arranges(action);
    tweaks_ = {};
    if (strike != nullptr && !events_.empty() && events_.back().lineage) {
        last_break_ = events_.back();
    }
    if (is_one_of<ShatterAction, CrumbleAction, SliceAction, BlastAction>(action)) {
        repeatable_ = {stage().tick(), std::move(action)};
    }
    return true;
}

void Session::reset() {
    // A script that arranges things must find them as they first were.
    const bool script_arranges =
        std::ranges::any_of(scene_.actions, arranges, &TimedAction::action);
    apply(SetAction{scene_.settings.changes_from(simulation_.layers().scripted)}, false);
    apply(SetAction{Settings().changes_from(simulation_.layers().forced), SettingRank::Forced},
          false);
    act(ResetAction{script_arranges});
    next_scripted_ = 0;
    script_start_ = stage().tick();
    play_script();
}

int Session::first_tick_since_reset() const {
    const std::vector<TimedAction>& actions = player_acted_ ? log_ : scene_.actions;
    int tick = 0;
    bool found = false;
    int reset_tick = 0;
    for (const TimedAction& timed : actions) {
        if (is_one_of<ResetAction>(timed.action)) {
            reset_tick = timed.tick;
            found = false;
        } else if (!found && !is_one_of<SetAction>(timed.action)) {
            tick = std::max(reset_tick, timed.tick - kLeadInTicks);
            found = true;
        }
    }
    return tick;
}

Session Session::replay(std::optional<int> tick) const {
    const int start = tick.value_or(first_tick_since_reset());
    Scene script = player_acted_ || !scene_.is_replay ? as_scene() : scene_;
    script.warnings.clear();
    Session again(std::move(script), start == 0 ? tweaks_ : Settings());
    while (again.stage().tick() + 1 < start) {
        again.advance();
    }
    again.move_sliders(tweaks_);

    if (start > 0) {
        again.advance();
        again.events_.clear();
    }
    return again;
}

void Session::add_picture(std::shared_ptr<const Sprite> sprite, Vec2 point,
                          std::optional<int> material) {
    SceneObject object = hang_in_free_space(std::move(sprite), point, stage());
    object.material = material;
    act(PlaceAction{std::move(object)});
}

Scene Session::as_scene() const {
    Scene saved = scene_;
    saved.settings = first_settings_;
    saved.actions = log_;
    saved.ticks = stage().tick();
    saved.is_replay = true;
    if (referee_ && referee_->outcome() == Outcome::Won && scene_.level->solution.empty()) {
        Level solved = *scene_.level;
        std::ranges::copy_if(log_, std::back_inserter(solved.solution), &TimedAction::by_player);
        saved.level = std::make_shared<const Level>(std::move(solved));
    }
    return saved;
}

Scene Session::arrangement() const {
    Scene scene;
    scene.arena = scene_.arena;
    scene.has_walls = scene_.has_walls;
    scene.settings = stage().settings();
    scene.objects = simulation_.arrangement();
    return scene;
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
