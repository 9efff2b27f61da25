#include <fmt/core.h>

#include <algorithm>

#include "levels/goals/kinds.hpp"

namespace shatterbox {
namespace {

/// Its true height, which for a shard out of the plane is not where it is seen. One that rests on a
/// heap on the floor counts as lying flat under it, since a player cannot flatten the heap.
double top_of(const Piece& piece) {
    if (piece.loose && !piece.awake && !piece.loose->plate.footing.is_on_ledge) {
        return piece.thickness;
    }
    const Sheet face = piece.face_at(1);
    double top = 0;
    for (const Ring& outline : piece.shape->collider.outlines) {
        for (const Vec2 vertex : outline) {
            top = std::max(top, face(vertex).y);
        }
    }
    return top;
}

double pixels_above(const Piece& piece, double line) {
    const Sheet face = piece.face_at(1);
    double count = 0;
    for (const Run& run : piece.shape->solid) {
        const double first = face(Vec2(run.x0, run.y + 0.5)).y;
        const double last = face(Vec2(run.x1, run.y + 0.5)).y;
        const double rise = std::max(std::abs(last - first), 1e-9);
        count += run.length() * std::clamp((std::max(first, last) - line) / rise, 0.0, 1.0);
    }
    return count;
}

Standing below_judge(const Goal& goal, const Stage& stage) {
    double top = 0;
    double mass_above = 0;
    for (const Piece& piece : stage.pieces()) {
        if (goal.is_about(stage, piece.object) && stage.size_of(piece) >= kCrumbSize) {
            const double its_top = top_of(piece);
            top = std::max(top, its_top);
            if (its_top > goal.pass) {
                mass_above +=
                    pixels_above(piece, goal.pass) * stage.object_of(piece).mass_per_pixel();
            }
        }
    }
    const double below = std::max(0.0, 1 - mass_above / goal.whole_mass(stage));
    return goal.at_most(top, below,
                        top <= goal.pass
                            ? fmt::format("All below, by {:.1f} m", goal.pass - top)
                            : fmt::format("{:.0f}% below", std::min(99.0, 100 * below)));
}

std::string below_task(const Goal& goal) {
    return fmt::format("Bring {} below the line", goal.subject("everything marked"));
}

std::string below_gold_task(const Goal& /*goal*/) {
    return "Below the gold line";
}

PieceMark below_mark(const Goal& goal, const Stage& stage, const Piece& piece) {
    const bool too_high = stage.size_of(piece) >= kCrumbSize && top_of(piece) > goal.pass;
    return too_high ? PieceMark{kMarkColour} : PieceMark();
}

std::vector<Figure> below_figures(const Goal& goal, Vec2 arena) {
    constexpr int kGlowBands = 8;
    constexpr double kBand = 0.06;  // Metres.
    std::vector<Figure> all;
    for (int band = 0; band < kGlowBands; ++band) {
        const double top = goal.pass - band * kBand;
        all.push_back({Figure::Style::Filled,
                       box_ring({0, std::max(0.0, top - kBand)}, {arena.x, std::max(0.0, top)}),
                       kGoalColour, 0.016 * (kGlowBands - band)});
    }
    all.push_back(
        {Figure::Style::Dashed, {{0, goal.gold}, {arena.x, goal.gold}}, kGoldColour, 0.6});
    all.push_back(
        {Figure::Style::Solid, {{0, goal.pass}, {arena.x, goal.pass}}, kGoalColour, 0.9, 1.2});
    return all;
}

std::vector<Label> below_labels(const Goal& goal, const Stage& stage) {
    return {{"goal", {0, goal.pass}, {-0.2, 0.5}, kGoalColour},
            {"gold", {stage.arena().x, goal.gold}, {1.2, 0.5}, kGoldColour}};
}

}  // namespace

/// Its measure is the height of the highest piece.
GoalKind below_goal() {
    return {.name = "below",
            .summary = "Bring it below a line",
            .threshold = {"y", {0, 2000}, std::nullopt, 0, "Line"},
            .judge = below_judge,
            .task = below_task,
            .gold_task = below_gold_task,
            .mark = below_mark,
            .figures = below_figures,
            .labels = below_labels};
}

}  // namespace shatterbox
