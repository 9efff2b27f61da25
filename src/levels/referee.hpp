#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include "levels/level.hpp"
#include "sim/simulation.hpp"

namespace shatterbox {

enum class Outcome : std::uint8_t { Open, Won, Lost };

/// The longest that an attempt stays undecided after the last use that it had.
constexpr int kLongestWaitTicks = 15 * kTicksPerSecond;

/// Holds the player to a level's limits, and decides the attempt. It only reads the simulation,
/// except to pass on the moves that it allows.
class Referee {
public:
    Referee(std::shared_ptr<const Level> level, const Stage& stage);

    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] Outcome outcome() const { return outcome_; }
    /// As it was at the verdict, once there is one.
    [[nodiscard]] const Standing& standing() const { return standing_; }
    [[nodiscard]] const std::string& cause_of_loss() const { return cause_of_loss_; }
    [[nodiscard]] const ToolUses& uses_left() const { return uses_left_; }
    [[nodiscard]] int used() const { return used_; }
    /// The last tick that it watched: that of the verdict, once there is one.
    [[nodiscard]] int last_tick() const { return last_tick_; }
    [[nodiscard]] bool within_par() const { return used_ <= level_->par; }
    /// Whether the verdict is all that is still to come.
    [[nodiscard]] bool only_waits() const {
        return outcome_ == Outcome::Open &&
               (uses_left_.empty() ||
                (used_ > 0 && standing_.met && !level_->goal.kind->takes_every_use));
    }
    /// Whether all that the last use set off is over.
    [[nodiscard]] bool is_at_rest() const {
        return settled_at_ > std::max({used_at_, busy_at_, eventful_at_});
    }
    /// One for a win, one for par and one for gold.
    [[nodiscard]] int stars() const;

    /// Why the player may not do this, if they may not.
    [[nodiscard]] std::optional<std::string> objection(const Action& move) const;
    /// Applies a move that has no objection. One that changes nothing costs no use.
    bool play(const Action& move, Simulation& simulation);
    /// After each tick.
    void watch(const Simulation& simulation);

private:
    [[nodiscard]] bool has_settled(int tick) const;
    void notice_swing(const Piece& piece, int tick);
    void notice_motion(const Stage& stage);

    std::shared_ptr<const Level> level_;
    Standing standing_;
    Outcome outcome_ = Outcome::Open;
    std::string cause_of_loss_;
    ToolUses uses_left_;
    int used_ = 0;
    int last_tick_ = 0;
    double noted_progress_ = 0;
    int noted_pieces_ = 0;
    std::map<int, Bounds> swept_;  ///< By id: where each joined piece has been since the last use.
    // The last ticks at which each of these was so.
    int used_at_ = 0;
    int busy_at_ = 0;  ///< Something was crumbling or lit, or cracked and yet to let go.
    int moving_at_ = 0;
    int eventful_at_ = 0;
    int short_of_gold_at_ = 0;
    int settled_at_ = 0;
};

}  // namespace shatterbox
