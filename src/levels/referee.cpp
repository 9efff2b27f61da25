#include "levels/referee.hpp"
#include <algorithm>
#include <tuple>
#include <utility>

#include "levels/wasted_slice.hpp"

namespace shatterbox {
namespace {

// An attempt has settled once nothing has moved for the first of these; or nothing has broken,
// fallen or changed the score for the second, whatever still rolls; or the third has passed since
// the last use or crumble, or since it last passed.
constexpr int kStillTicks = kTicksPerSecond / 2;
constexpr int kUneventfulTicks = 2 * kTicksPerSecond;
constexpr int kPatienceTicks = 8 * kTicksPerSecond;
/// A result that can get no better needs to hold only this long, unless something must be kept.
constexpr int kGoldHoldTicks = kTicksPerSecond;

constexpr double kStillSpeed = 0.08;  ///< Metres a second, as is the next.
constexpr double kFallingSpeed = 0.3;
constexpr double kSmallShard = 0.3;  ///< Metres across. A smaller one tips nothing over.
constexpr double kNoticeableProgress = 0.01;

std::optional<std::string> first_broken(const std::vector<std::string>& names, const Stage& stage) {
    for (const std::string& name : names) {
        if (const std::optional<int> object = stage.find_object(name);
            !object || !stage.find_whole(*object)) {
            return name;
        }
    }
    return std::nullopt;
}

bool is_a_wasted_slice(const Action& move, const Stage& stage) {
    const auto* line = std::get_if<SliceAction>(&move);
    return line != nullptr && is_wasted_in_a_level(forecast_slice(stage, *line), stage);
}

}  // namespace

Referee::Referee(std::shared_ptr<const Level> level, const Stage& stage)
    : level_(std::move(level)),
      standing_(level_->goal.kind->judge(level_->goal, stage)),
      uses_left_(level_->uses) {}

int Referee::stars() const {
    return outcome_ == Outcome::Won ? 1 + (within_par() ? 1 : 0) + (standing_.gold ? 1 : 0) : 0;
}

std::optional<std::string> Referee::objection(const Action& move) const {
    const auto* set = std::get_if<SetAction>(&move);
    const std::optional<Move> use = move_of(move);
    if (!level_->hands_over(set != nullptr ? set->settings : use.value_or(Move()).settings)) {
        return "this level fixes that setting";
    }
    if (set != nullptr) {
        return std::nullopt;
    }
    if (!use || !use->is_plain || !level_->uses.contains(use->kind)) {
        return "this level does not allow that";
    }
    if (outcome_ != Outcome::Open) {
        return "the attempt is over";
    }
    if (!uses_left_.contains(use->kind)) {
        return "that tool is used up";
    }
    for (const Vec2 point : use->points) {
        if (const std::optional<Bounds>& zone = level_->zone;
            zone && glm::clamp(point, zone->min, zone->max) != point) {
            return "tools work only inside the dashed box";
        }
    }
    return std::nullopt;
}

bool Referee::play(const Action& move, Simulation& simulation) {
    const auto traces = [&] {
        return std::tuple(simulation.stage().contents().next_id, simulation.stage().gone_area(),
                          simulation.stage().contents().crackings,
                          simulation.crumbler().crumblings().size(),
                          std::ranges::count_if(simulation.stage().joints(), &Joint::broken));
    };
    if (is_a_wasted_slice(move, simulation.stage())) {
        return false;
    }
    const auto before = traces();
    const bool acted = simulation.apply(move);
    if (const std::optional<Move> use = move_of(move);
        use && (traces() != before || use->always_costs)) {
        if (--uses_left_.at(use->kind) == 0) {
            uses_left_.erase(use->kind);
        }
        ++used_;
        used_at_ = simulation.stage().tick();
        swept_.clear();
        standing_ = level_->goal.kind->judge(level_->goal, simulation.stage());
    }
    return acted;
}

bool Referee::has_settled(int tick) const {
    const int busy_at = std::max(used_at_, busy_at_);
    const bool may_gain_gold =
        standing_.met && !standing_.gold && tick - used_at_ < kLongestWaitTicks;
    return tick - std::max(busy_at, moving_at_) >= kStillTicks ||
           tick - std::max(busy_at, eventful_at_) >= kUneventfulTicks ||
           (tick > busy_at && (tick - busy_at) % kPatienceTicks == 0 && !may_gain_gold) ||
           tick - used_at_ == kLongestWaitTicks ||
           (level_->goal.keep.empty() && tick - short_of_gold_at_ >= kGoldHoldTicks);
}

// A pendulum or a motor never stops, so it counts only while it reaches where it has not been.
void Referee::notice_swing(const Piece& piece, int tick) {
    constexpr double kFurther = 0.03;  // Metres.
    if (!piece.awake) {
        return;
    }
    moving_at_ = tick;
    const Bounds box = piece.world_bounds();
    if (Bounds& swept = swept_[piece.id]; swept.margin_around(box) < -kFurther) {
        swept.include(box);
        eventful_at_ = tick;
    }
}

void Referee::notice_motion(const Stage& stage) {
    const int tick = stage.tick();
    const auto notice = [&](const Motion& motion, double size) {
        const double turning = std::abs(motion.spin) * size;
        moving_at_ = glm::length(motion.velocity) + turning > kStillSpeed ? tick : moving_at_;
        if (std::abs(motion.velocity.y) * std::min(1.0, size / kSmallShard) > kFallingSpeed) {
            eventful_at_ = tick;
        }
    };
    for (const Piece& piece : stage.pieces()) {
        if (piece.is_held) {
            notice_swing(piece, tick);
        } else {
            notice(piece.motion, stage.size_of(piece));
        }
        if (piece.release ||
            (piece.strain && piece.strain->overloads > 0 && stage.is_straining())) {
            busy_at_ = tick;
        }
    }
    for (const Fragment& fragment : stage.fragments().live()) {
        if (fragment.type->has_body) {
            notice(fragment.motion, kCrumbSize);
        }
    }
}

void Referee::watch(const Simulation& simulation) {
    if (outcome_ != Outcome::Open) {
        return;
    }
    const Stage& stage = simulation.stage();
    const int tick = last_tick_ = stage.tick();
    if (stage.halt_cause()) {
        outcome_ = Outcome::Lost;
        cause_of_loss_ = "This level is too heavy to play";
        return;
    }
    const bool was_met =
        std::exchange(standing_, level_->goal.kind->judge(level_->goal, stage)).met;
    if (const std::optional<std::string> name = first_broken(level_->goal.keep, stage)) {
        outcome_ = Outcome::Lost;
        cause_of_loss_ = "The " + *name + " broke";
        return;
    }

    notice_motion(stage);
    if (std::exchange(noted_pieces_, stage.contents().next_id) != stage.contents().next_id ||
        std::abs(standing_.progress - noted_progress_) > kNoticeableProgress ||
        was_met != standing_.met) {
        noted_progress_ = standing_.progress;
        eventful_at_ = moving_at_ = tick;
    }
    busy_at_ = simulation.crumbler().crumblings().empty() && !stage.is_fuse_lit() ? busy_at_ : tick;
    short_of_gold_at_ = standing_.met && standing_.gold ? short_of_gold_at_ : tick;

    if (!has_settled(tick)) {
        return;
    }
    settled_at_ = tick;
    if (standing_.met && (uses_left_.empty() || !level_->goal.kind->takes_every_use)) {
        outcome_ = Outcome::Won;
    } else if (uses_left_.empty()) {
        outcome_ = Outcome::Lost;
        cause_of_loss_ = "No uses are left";
    }
}

}  // namespace shatterbox
