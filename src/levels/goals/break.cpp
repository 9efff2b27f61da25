#include <fmt/core.h>

#include <algorithm>

#include "levels/goals/kinds.hpp"

namespace shatterbox {
namespace {

/// Of the object's area. It is 1 only while the object is whole.
double largest_share(const Stage& stage, int object) {
    std::int64_t largest = 0;
    for (const Piece& piece : stage.pieces()) {
        largest = std::max(largest, piece.object == object ? piece.shape->moments.area : 0);
    }
    return static_cast<double>(largest) /
           static_cast<double>(stage.objects()[object].whole()->moments.area);
}

Standing break_judge(const Goal& goal, const Stage& stage) {
    double worst = 0;
    const double broken = goal.sum_over(stage, [&](int object) {
        const double share = largest_share(stage, object);
        worst = std::max(worst, share);
        return share < 1 && share <= goal.pass ? 1 : 0;
    });
    const auto count = static_cast<double>(goal.objects.size());
    return {worst, broken / std::max(1.0, count), broken == count,
            broken == count && worst <= goal.gold,
            worst < 1 ? fmt::format("Largest shard {:.0f}%", std::ceil(100 * worst))
                      : fmt::format("{} of {} broken", broken, count)};
}

std::string break_task(const Goal& goal) {
    return fmt::format(
        "Break {}{}", goal.subject("all that is marked"),
        goal.pass < 1 ? fmt::format(" into shards of {:.3g}% or less", 100 * goal.pass) : "");
}

std::string break_gold_task(const Goal& goal) {
    return fmt::format("No shard over {:.3g}%", 100 * goal.gold);
}

PieceMark break_mark(const Goal& /*goal*/, const Stage& /*stage*/, const Piece& piece) {
    return piece.is_whole() ? flagged(piece, "break", kMarkColour) : PieceMark();
}

}  // namespace

/// Its measure is the largest share of an object that is in one piece.
GoalKind break_goal() {
    return {.name = "break",
            .summary = "Break it",
            .threshold = {"largest", {0, 1}, 1, 0, "Largest shard"},
            .breaks_its_objects = true,
            .judge = break_judge,
            .task = break_task,
            .gold_task = break_gold_task,
            .mark = break_mark};
}

}  // namespace shatterbox
