#include <fmt/core.h>

#include <algorithm>

#include "levels/goals/kinds.hpp"

namespace shatterbox {
namespace {

/// Metres. More than a shard moves sideways in a step.
constexpr double kBinWall = 0.2;

Standing bin_judge(const Goal& goal, const Stage& stage) {
    const auto mass_inside = [&](int object, Vec2 position, std::int64_t pixels) {
        return goal.box.overlaps({position, position}) && goal.is_about(stage, object)
                   ? stage.objects()[object].mass_per_pixel() * static_cast<double>(pixels)
                   : 0;
    };
    double mass = 0;
    for (const Piece& piece : stage.pieces()) {
        if (piece.in_plane()) {  // Any other is out of play, wherever it lands.
            mass += mass_inside(piece.object, piece.motion.position, piece.shape->moments.area);
        }
    }
    for (const Fragment& fragment : stage.fragments().live()) {
        if (fragment.type->has_body) {
            mass += mass_inside(fragment.object, fragment.motion.position, fragment.area);
        }
    }
    constexpr double kRounding = 1e-9;  // So that all of it is 100%.
    const double share = mass / goal.whole_mass(stage) + kRounding;
    return {share, std::min(1.0, share / goal.pass), share >= goal.pass, share >= goal.gold,
            fmt::format("{:.0f}% in the bin", std::floor(100 * share))};
}

std::string bin_task(const Goal& goal) {
    return fmt::format("Get {:.3g}% of {} into the bin", 100 * goal.pass,
                       goal.subject("the marked mass"));
}

std::string bin_gold_task(const Goal& goal) {
    return fmt::format("{:.3g}% in the bin", 100 * goal.gold);
}

/// Its bottom and its two sides.
std::vector<Ring> walls(const Goal& goal) {
    const Bounds& bin = goal.box;
    // Each side comes to a ridge, so that nothing stays perched on it.
    const auto side = [&](double left) {
        return Ring{{left, bin.min.y - kBinWall},
                    {left + kBinWall, bin.min.y - kBinWall},
                    {left + kBinWall, bin.max.y - kBinWall / 2},
                    {left + kBinWall / 2, bin.max.y},
                    {left, bin.max.y - kBinWall / 2}};
    };
    return {box_ring(bin.min - Vec2(0, kBinWall), {bin.max.x, bin.min.y}),
            side(bin.min.x - kBinWall), side(bin.max.x)};
}

std::vector<Figure> bin_figures(const Goal& goal, Vec2 /*arena*/) {
    std::vector<Figure> all{
        {Figure::Style::Filled, box_ring(goal.box.min, goal.box.max), kGoalColour, 0.11}};
    for (const Ring& wall : walls(goal)) {
        all.push_back({Figure::Style::Filled, wall, {38, 92, 128, 255}});
        all.push_back({Figure::Style::Solid, wall, kGoalColour, 1, 0.8});
    }
    return all;
}

}  // namespace

/// Its measure is the share of the mass inside the box.
GoalKind bin_goal() {
    return {.name = "bin",
            .summary = "Get it into a bin",
            .threshold = {"share", {0.01, 1}, 0.5, 1, "In the bin"},
            .box_key = "bin",
            .judge = bin_judge,
            .task = bin_task,
            .gold_task = bin_gold_task,
            .mark = mark_while_whole,
            .fixtures = walls,
            .figures = bin_figures};
}

}  // namespace shatterbox
