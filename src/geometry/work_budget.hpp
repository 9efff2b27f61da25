#pragma once

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>

namespace shatterbox {

/// Work is counted and never timed, so that a replay stops where its game did. Each costly step
/// has a price in units, and a unit is about a nanosecond of a laptop's time.
struct WorkLimits {
    static constexpr double kNone = std::numeric_limits<double>::infinity();

    double set_up = kNone;     ///< Before the first tick.
    double at_once = kNone;    ///< The most that ticks can save up.
    double each_tick = kNone;  ///< What each tick adds to the savings.
    double in_all = kNone;
    double bytes = kNone;  ///< Of all the shapes that are ever made.

    bool operator==(const WorkLimits&) const = default;
};

/// Its text names the cause, as in "too much work for breaking things".
struct OverBudget : std::runtime_error {
    using runtime_error::runtime_error;
};

/// What is left of the limits.
class WorkBudget {
public:
    explicit WorkBudget(const WorkLimits& limits = {}) : limits_(limits), saved_(limits.set_up) {}

    [[nodiscard]] bool is_limited() const { return limits_ != WorkLimits(); }
    [[nodiscard]] double spent() const { return spent_; }

    void end_set_up() { saved_ = limits_.at_once; }
    void begin_tick() { saved_ = std::min(limits_.at_once, saved_ + limits_.each_tick); }

    /// False if that passes a limit.
    bool take(double work, double bytes) {
        saved_ -= work;
        spent_ += work;
        bytes_ += bytes;
        return saved_ >= 0 && spent_ <= limits_.in_all && bytes_ <= limits_.bytes;
    }
    /// Which limit has been passed.
    [[nodiscard]] std::string_view shortage() const {
        if (bytes_ > limits_.bytes) {
            return "memory";
        }
        return saved_ < 0 ? "work" : "work in all";
    }

private:
    WorkLimits limits_;
    double saved_;
    double spent_ = 0;
    double bytes_ = 0;
};

/// Charges a budget for one purpose. It must not outlive the budget, and is for one thread. With no
/// budget, or an unlimited one, it does nothing.
class WorkMeter {
public:
    WorkMeter() = default;
    /// `purpose` is a constant, such as "breaking things".
    WorkMeter(WorkBudget& budget, std::string_view purpose)
        : budget_(budget.is_limited() ? &budget : nullptr), purpose_(purpose) {}

    [[nodiscard]] bool is_on() const { return budget_ != nullptr; }

    /// Pays before the work is done. Throws OverBudget.
    void spend(double work, double bytes = 0) const {
        if (is_on() && !budget_->take(work, bytes)) {
            throw OverBudget("too much " + std::string(budget_->shortage()) + " for " +
                             std::string(purpose_));
        }
    }
    /// Pays the prices for each of `count` things.
    template <class Count>
    void spend_each(Count count, double work, double bytes = 0) const {
        spend(static_cast<double>(count) * work, static_cast<double>(count) * bytes);
    }
    /// For a C library's callback, which must not throw. Once it is false, spend() throws.
    [[nodiscard]] bool try_spend(double work) const { return !is_on() || budget_->take(work, 0); }

private:
    WorkBudget* budget_ = nullptr;
    std::string_view purpose_;
};

}  // namespace shatterbox
