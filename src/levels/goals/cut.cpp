#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "levels/goals/kinds.hpp"

namespace shatterbox {
namespace {

/// Smaller pieces get no label: it would hide them.
constexpr double kLeastLabelledShare = 0.02;

/// Square metres.
double whole_area(const Goal& goal, const Stage& stage) {
    return goal.sum_over(stage, [&](int index) {
        const Object& object = stage.objects()[index];
        return static_cast<double>(object.whole()->moments.area) *
               std::pow(object.definition().metres_per_pixel(), 2);
    });
}

Standing cut_judge(const Goal& goal, const Stage& stage) {
    const double equal_part = whole_area(goal, stage) / goal.count;
    std::vector<double> sizes;  // In equal parts.
    for (const Piece& piece : stage.pieces()) {
        if (goal.is_about(stage, piece.object)) {
            sizes.push_back(std::pow(stage.size_of(piece), 2) / equal_part);
        }
    }
    const auto count = std::ranges::count_if(sizes, [&](double size) { return size > goal.pass; });
    std::ranges::sort(sizes, std::greater());
    sizes.resize(goal.count + 1);
    double worst = sizes.back();  // A scrap may be as large as the error that is allowed.
    double in_place = 0;
    for (const double size : std::span(sizes).first(goal.count)) {
        worst = std::max(worst, std::abs(size - 1));
        in_place += std::min(size, 1.0);
    }
    return goal.at_most(
        worst, worst <= goal.pass ? 1 : std::max(0.0, (in_place - 1) / (goal.count - 1)),
        count == goal.count
            ? fmt::format("{} parts, off by {:.1f}%", count, 100 * worst)
            : fmt::format("{} part{}, not {}", count, count == 1 ? "" : "s", goal.count));
}

std::string cut_task(const Goal& goal) {
    return fmt::format("Split {} into {} parts, equal within {:.3g}%",
                       goal.subject("what is marked"), goal.count, 100 * goal.pass);
}

std::string cut_gold_task(const Goal& goal) {
    return fmt::format("Equal within {:.3g}%", 100 * goal.gold);
}

PieceMark cut_mark(const Goal& goal, const Stage& stage, const Piece& piece) {
    if (piece.is_whole()) {
        return {kMarkColour};
    }
    const double share = std::pow(stage.size_of(piece), 2) / whole_area(goal, stage);
    if (share <= kLeastLabelledShare) {
        return {kGoalColour};
    }
    Label label{fmt::format("{:.1f}%", 100 * share),
                piece.placement(piece.shape->moments.centroid)};
    if (std::abs(share * goal.count - 1) <= goal.pass) {
        label.colour = kKeepColour;
    }
    return {kGoalColour, label};
}

}  // namespace

/// Its measure is how far the worst part is from an equal share.
GoalKind cut_goal() {
    return {.name = "cut",
            .summary = "Cut it into equal parts",
            .threshold = {"tolerance", {0, 0.9}, 0.1, 0, "Equal within"},
            .count = GoalKind::Count{"parts", {2, 64}, 2},
            .breaks_its_objects = true,
            .result_in_middle = true,
            .judge = cut_judge,
            .task = cut_task,
            .gold_task = cut_gold_task,
            .mark = cut_mark};
}

}  // namespace shatterbox
