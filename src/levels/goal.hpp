#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "levels/marks.hpp"
#include "sim/stage.hpp"

namespace shatterbox {

struct Goal;

/// Metres across. A crumb that lands on a shelf is too small to see, so it does not lose a level.
constexpr double kCrumbSize = 0.12;

constexpr double kLeastBoxSide = 0.3;  ///< Metres, of a bin or a zone.

/// How a goal stands at one moment.
struct Standing {
    double measure = 0;   ///< What `pass` and `gold` are compared with.
    double progress = 0;  ///< From 0 to 1.
    bool met = false;
    bool gold = false;
    std::string words{};
};

/// One kind of goal: its keys in a file, its rule, its words and its look. Each has a file in
/// goals/, and a line in the table in goal.cpp.
struct GoalKind {
    /// The measure that wins.
    struct Threshold {
        std::string_view key;
        Range range;
        std::optional<double> initial;
        double best = 0;
        const char* label = "";  ///< In the editor.

        [[nodiscard]] bool is_height() const { return !initial; }
        [[nodiscard]] bool is_share() const { return range.max <= 1; }
        /// For a share or a height, half way to the best; for a score, twice the pass.
        [[nodiscard]] double usual_gold(double pass) const {
            return best > 1 ? std::min(best, 2 * pass) : (pass + best) / 2;
        }
    };
    struct Count {
        std::string_view key;
        Range range;
        int initial = 0;
    };

    std::string_view name;
    const char* summary = "";  ///< In the editor.
    Threshold threshold;
    /// The keys of Goal::box and Goal::count, if it uses them.
    std::string_view box_key{};
    std::optional<Count> count{};
    bool breaks_its_objects = false;  ///< So none of them can be one to keep.
    bool result_in_middle = false;    ///< So the verdict must stand aside.
    bool takes_every_use = false;     ///< So it is not won while any is left.

    Standing (*judge)(const Goal&, const Stage&) = nullptr;
    std::string (*task)(const Goal&) = nullptr;
    std::string (*gold_task)(const Goal&) = nullptr;
    /// For a piece of what the goal is about.
    PieceMark (*mark)(const Goal&, const Stage&, const Piece&) = nullptr;

    // A kind may do without these.
    std::vector<Ring> (*fixtures)(const Goal&) = nullptr;  ///< Convex and immovable.
    std::vector<Figure> (*figures)(const Goal&, Vec2 arena) = nullptr;
    std::vector<Label> (*labels)(const Goal&, const Stage&) = nullptr;
};

std::span<const GoalKind> goal_kinds();
/// The name must be one of theirs.
const GoalKind& goal_named(std::string_view name);

struct Goal {
    const GoalKind* kind = nullptr;
    std::vector<std::string> objects;  ///< What it is about; sorted, as is the next.
    std::vector<std::string> keep;     ///< What must stay whole.
    /// The measure that wins, and the better one that earns a star.
    double pass = 0;
    double gold = 0;
    Bounds box;
    int count = 0;

    bool operator==(const Goal&) const = default;

    [[nodiscard]] bool is_about(const Stage& stage, int object) const;
    [[nodiscard]] bool keeps(const Stage& stage, int object) const;
    /// The one object's name, or else `plural`.
    [[nodiscard]] std::string subject(std::string_view plural) const;

    /// The sum of weight(index) over the objects that it is about.
    template <class Weight>
    [[nodiscard]] double sum_over(const Stage& stage, Weight weight) const {
        double sum = 0;
        for (int object = 0; object < std::ssize(stage.objects()); ++object) {
            sum += is_about(stage, object) ? weight(object) : 0;
        }
        return sum;
    }
    /// Never zero, even if a script has taken all of it away.
    [[nodiscard]] double whole_mass(const Stage& stage) const;

    /// For a measure that must not exceed the thresholds.
    [[nodiscard]] Standing at_most(double measure, double progress, std::string words) const {
        return {measure, progress, measure <= pass, measure <= gold, std::move(words)};
    }
};

}  // namespace shatterbox
