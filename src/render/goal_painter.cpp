#include "render/goal_painter.hpp"

namespace shatterbox {
namespace {

constexpr double kLineWidth = 0.035;  ///< Metres, as is the next.
constexpr double kDash = 0.3;
constexpr double kWidestLine = 2.5;  ///< Pixels.

void paint_convex(SpriteBatch& batch, const Ring& ring, const Paint& paint) {
    for (std::size_t i = 2; i < ring.size(); ++i) {
        batch.add_plain(std::array{ring[0], ring[i - 1], ring[i]}, paint);
    }
}

/// `weight` is in line widths. A line is never under a pixel wide, so it shows in a thumbnail.
void paint_line(SpriteBatch& batch, Vec2 from, Vec2 to, double weight, const Paint& paint) {
    const double pixel = 1 / batch.view().pixels_per_metre;
    const double width = weight * std::clamp(kLineWidth, pixel, kWidestLine * pixel);
    const Vec2 side = perpendicular(unit_or_zero(to - from)) * width / 2.0;
    paint_convex(batch, {from - side, to - side, to + side, from + side}, paint);
}

void paint_dashes(SpriteBatch& batch, Vec2 from, Vec2 to, const Paint& paint) {
    const auto count = static_cast<int>(std::ceil(glm::distance(from, to) / kDash));
    const Vec2 step = (to - from) / (count - 0.45);
    for (int i = 0; i < count; ++i) {
        paint_line(batch, from + step * (i + 0.0), from + step * (i + 0.55), 1, paint);
    }
}

void paint_lines(SpriteBatch& batch, const Goal& goal, double width) {
    constexpr int kGlowBands = 8;
    constexpr double kBand = 0.06;
    for (int band = 0; band < kGlowBands; ++band) {
        const double top = goal.pass - band * kBand;
        paint_convex(batch, box_ring({0, std::max(0.0, top - kBand)}, {width, std::max(0.0, top)}),
                     {kGoalColour, 0.016 * (kGlowBands - band)});
    }
    paint_dashes(batch, {0, goal.gold}, {width, goal.gold}, {kGoldColour, 0.6});
    paint_line(batch, {0, goal.pass}, {width, goal.pass}, 1.2, {kGoalColour, 0.9});
}

void paint_bin(SpriteBatch& batch, const Goal& goal) {
    paint_convex(batch, box_ring(goal.bin.min, goal.bin.max), {kGoalColour, 0.11});
    for (const Ring& wall : goal.fixtures()) {
        paint_convex(batch, wall, {{38, 92, 128, 255}});
        for_each_edge(wall,
                      [&](Vec2 from, Vec2 to) { paint_line(batch, from, to, 0.8, {kGoalColour}); });
    }
}

void paint_outline(SpriteBatch& batch, const Piece& piece, Rgba colour, double progress) {
    const Affine placement = piece.placement_at(progress);
    // The dark line under it lets it show on a picture of its own colour.
    for (const auto& [weight, paint] :
         {std::pair(2.2, Paint{{10, 12, 24, 255}, 0.7}), std::pair(1.1, Paint{colour})}) {
        for (const Ring& outline : piece.shape->collider.outlines) {
            for_each_edge(outline, [&](Vec2 from, Vec2 to) {
                paint_line(batch, placement(from), placement(to), weight, paint);
            });
        }
    }
}

}  // namespace

void paint_level(SpriteBatch& batch, const Stage& stage, const Level& level, double progress) {
    const Goal& goal = level.goal;
    if (goal.is(GoalKind::Id::Below)) {
        paint_lines(batch, goal, stage.arena().x);
    } else if (goal.is(GoalKind::Id::Bin)) {
        paint_bin(batch, goal);
    }
    if (level.zone) {
        constexpr Rgba kWhite{255, 255, 255, 255};
        const Ring box = box_ring(level.zone->min, level.zone->max);
        paint_convex(batch, box, {kWhite, 0.05});
        for_each_edge(box,
                      [&](Vec2 from, Vec2 to) { paint_dashes(batch, from, to, {kWhite, 0.55}); });
    }
    for (const Piece& piece : stage.pieces()) {
        if (goal.keeps(stage, piece.object)) {
            paint_outline(batch, piece, piece.is_whole() ? kKeepColour : kMarkColour, progress);
        } else if (goal.is(GoalKind::Id::Below)
                       ? goal.is_too_high(stage, piece)
                       : piece.is_whole() && goal.is_about(stage, piece.object)) {
            paint_outline(batch, piece, kMarkColour, progress);
        } else if (goal.is(GoalKind::Id::Cut) && goal.is_about(stage, piece.object)) {
            paint_outline(batch, piece, kGoalColour, progress);
        }
    }
}

}  // namespace shatterbox
