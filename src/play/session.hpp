#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "play/checkpoints.hpp"

namespace shatterbox {

/// The level with its solution in its script. Throws an Error that names `file` if it has none.
Scene with_solution(Scene level, const std::string& file);
/// The level that a saved attempt was made on.
Scene before_any_move(Scene level);

/// A scene being played, by its own script and by the player, with a log of all that was done. The
/// window and `run` both use this.
class Session {
public:
    enum class Start : std::uint8_t { Playing, BeforeAnyAction };

    /// Playing, it applies the actions of tick 0.
    Session(Scene scene, const Settings& flags, Start start = Start::Playing);
    /// Plays the replay of a game on from one of its checkpoints, before any action of that tick.
    Session(Scene replay, const Checkpoint& checkpoint);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Simulation& simulation() const { return simulation_; }
    [[nodiscard]] const Stage& stage() const { return simulation_.stage(); }
    [[nodiscard]] const Settings& overrides() const { return simulation_.layers().overrides; }
    [[nodiscard]] std::size_t log_size() const { return log_.size(); }
    [[nodiscard]] std::size_t actions_played() const { return next_scripted_; }
    [[nodiscard]] std::optional<double> last_strike_ms() const { return last_strike_ms_; }
    [[nodiscard]] std::string report() const;
    /// At `progress` from the tick before (0) to the current one (1), with a level's marks.
    [[nodiscard]] Frame frame(double progress = 1) const;

    /// For a level.
    [[nodiscard]] const std::optional<Referee>& referee() const { return referee_; }
    [[nodiscard]] Outcome outcome() const { return referee_ ? referee_->outcome() : Outcome::Open; }
    /// Why the level refused the player's last action, once.
    std::optional<std::string> take_refusal() { return std::exchange(refusal_, std::nullopt); }

    /// A scene that plays all this again, to the same hash, with no flags. After its last tick
    /// comes what is left of the script.
    [[nodiscard]] Scene as_replay() const;
    /// What is left of the script, on the stage's clock.
    [[nodiscard]] std::vector<TimedAction> unplayed() const;
    /// The level, with this attempt as its solution if it won and there was none.
    [[nodiscard]] std::shared_ptr<const Level> solved_level() const;

    /// The player's last strike, crumble, slice or blast, while one undo would take it back.
    [[nodiscard]] const std::optional<TimedAction>& repeatable() const { return repeatable_; }

    /// The break that the player's last strike made.
    [[nodiscard]] const std::optional<Event>& last_break() const { return last_break_; }

    /// Since the last call. Events that are not taken within a second are dropped.
    std::vector<Event> take_events();
    /// The same for what is heard. Only those of the last few ticks are kept.
    std::vector<Excitation> take_excitations() { return std::exchange(excitations_, {}); }
    std::vector<std::string> take_warnings();
    void warn(std::string warning) { warnings_.push_back(std::move(warning)); }

    /// One step, then the script's actions for the new tick.
    void advance();
    // Its two halves, for a clip, which may show the moment between two actions of one tick.
    void step();
    /// Plays what is due, until `most` of the script has been played. False if that was nothing.
    bool play_script(std::size_t most = std::numeric_limits<std::size_t>::max());

    /// For the player. False if the action found nothing to act on, or the level refused it.
    bool act(Action action);
    /// Names the player's last undoable action, so that Simulation::next_undo can tell it.
    void tag_last_action(int tag);
    void move_sliders(const Settings& changes) { act(SetAction{changes, SettingRank::Override}); }

    /// Starts again with the objects, settings and script of `scene`, as an action that can be
    /// undone. The player's sliders stay.
    void reset(const Scene& scene, int tag = 0);

    /// Puts `rest`, which is on the stage's clock, in place of what is left of the script.
    void replace_unplayed(std::vector<TimedAction> rest);
    /// Its frames show them from now on. Nothing is judged.
    void show_marks_of(std::shared_ptr<const Level> level) { scene_.level = std::move(level); }
    /// A take starts now.
    void mark_take() { take_start_ = stage().tick(); }
    /// Of the last take, for its replay to be filmed by.
    void set_shot(Shot shot) { scene_.shot = std::move(shot); }
    [[nodiscard]] const Checkpoints& checkpoints() const { return checkpoints_; }

    /// The same play again from the last take's start, or from the first action since the last
    /// reset. Sliders that were moved since the last action hold throughout. It must first be
    /// advanced to that start, which is a few seconds away however long the game.
    [[nodiscard]] Session replay() const;
    /// The same game, without what the player has done from `tick` on. It starts from a checkpoint,
    /// and must be advanced to `tick`.
    [[nodiscard]] Session rewound(int tick) const;
    [[nodiscard]] int ticks_to_start() const { return std::max(0, start_ - stage().tick()); }

    /// Just before the first action since the last reset.
    [[nodiscard]] int first_tick_since_reset() const;
    /// For a replay that has reached its end: takes the place of the game that it is of.
    void take_over_from(const Session& game);

private:
    bool apply(const Action& action, bool by_player, bool is_final = false);
    [[nodiscard]] std::optional<std::string> objection(const Action& move) const;
    void log(Action action, const Settings& top_layers_before, bool by_player);
    void play(const TimedAction& timed, bool is_final);
    [[nodiscard]] ResetAction reset_to(const Scene& scene) const;
    void collect_events();
    void add_checkpoint();
    /// Plays `script`, which is this game's up to the checkpoint, on from there.
    [[nodiscard]] Session resumed(Scene script, const Checkpoint& checkpoint) const;
    [[nodiscard]] Settings top_layers() const;

    Scene scene_;
    Simulation simulation_;
    Settings first_settings_;
    std::optional<Referee> referee_;
    std::optional<std::string> refusal_;
    std::deque<TimedAction> log_;  ///< A vector would copy it all each time that it grew.
    std::size_t next_scripted_ = 0;
    int script_start_ = 0;
    bool player_acted_ = false;  ///< Other than by a slider.
    Settings tweaks_;            ///< The sliders moved since the player last acted.
    Checkpoints checkpoints_;
    std::optional<int> take_start_;
    int start_ = 0;          ///< Of a replay.
    Settings start_tweaks_;  ///< The sliders that are moved as it starts.
    std::optional<TimedAction> repeatable_;
    std::optional<Event> last_break_;
    std::optional<double> last_strike_ms_;
    std::vector<float> tick_ms_;
    std::vector<Event> events_;
    std::vector<Excitation> excitations_;
    std::vector<std::string> warnings_;
    bool has_warned_of_halt_ = false;
};

/// Until the level is won or lost, or has waited as long as it ever does after its script.
void play_to_verdict(Session& session);

}  // namespace shatterbox
