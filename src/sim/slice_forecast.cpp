#include "sim/slice_forecast.hpp"

#include <algorithm>

#include "fracture/crack_mask.hpp"
#include "sim/slice.hpp"

namespace shatterbox {
namespace {

/// Pixels along `way` from the path's start, at which it enters and leaves the solid.
std::vector<Range> stretches_on(const Shape& shape, const Polyline& path, Vec2 way) {
    constexpr double kJoined = 1.5;
    std::vector<Range> steps;
    for (const Run& run : cut(crack_mask({&path, 1}, shape.box), shape.solid).covered) {
        const double first = glm::dot(centre_of({run.x0, run.y}) - path[0], way);
        const double last = glm::dot(centre_of({run.x1 - 1, run.y}) - path[0], way);
        steps.push_back({std::min(first, last) - 0.5, std::max(first, last) + 0.5});
    }
    std::ranges::sort(steps, {}, &Range::min);
    std::vector<Range> stretches;
    for (const Range step : steps) {
        if (stretches.empty() || step.min > stretches.back().max + kJoined) {
            stretches.push_back(step);
        }
        stretches.back().max = std::max(stretches.back().max, step.max);
    }
    return stretches;
}

/// Whether two shards meet within a pixel or so of the point.
bool parts_at(const Partition& partition, Vec2 point) {
    std::optional<int> seen;
    for (int y = -2; y <= 2; ++y) {
        for (int x = -2; x <= 2; ++x) {
            const std::optional<int> label = label_at(partition.map, pixel_at(point) + Pixel(x, y));
            if (label && seen && label != seen) {
                return true;
            }
            seen = label ? label : seen;
        }
    }
    return false;
}

void add_crossings(const Stage& stage, const Piece& piece, const SliceAction& line, WorkMeter meter,
                   std::vector<Crossing>& crossings) {
    const Polyline path{piece.placement.unapply(line.from), piece.placement.unapply(line.to)};
    const Vec2 way = unit_or_zero(path[1] - path[0]);
    const std::vector<Range> stretches = stretches_on(*piece.shape, path, way);
    const std::optional<Strike> plan =
        stretches.empty() ? std::nullopt : plan_slice(stage, piece, line, meter);
    const Crossing::Fate otherwise = stage.object_of(piece).material().breakable
                                         ? Crossing::Fate::NotThrough
                                         : Crossing::Fate::Unbreakable;
    for (const Range stretch : stretches) {
        const Vec2 from = path[0] + way * stretch.min;
        const Vec2 to = path[0] + way * stretch.max;
        const bool cuts =
            plan && !plan->only_cracks && parts_at(plan->partition, (from + to) / 2.0);
        crossings.push_back(
            {{piece.placement(from), piece.placement(to)}, cuts ? Crossing::Fate::Cut : otherwise});
    }
}

}  // namespace

std::vector<Crossing> forecast_slice(const Stage& stage, const SliceAction& line) {
    std::vector<Crossing> crossings;
    for (const Joint& joint : stage.joints()) {
        if (const std::optional<double> share = joint.crossing(line.from, line.to)) {
            constexpr double kShown = 0.2;  // Metres to each side of a rope.
            const Vec2 at = point_along(joint.path(), *share);
            const Vec2 way = unit_or_zero(line.to - line.from) * kShown;
            crossings.push_back({{at - way, at + way}});
        }
    }
    WorkBudget trial = stage.budget();
    try {
        for (const Piece& piece : stage.pieces()) {
            if (!piece.loose) {
                add_crossings(stage, piece, line, {trial, "a forecast"}, crossings);
            }
        }
    } catch (const OverBudget&) {
        return {};
    }
    return crossings;
}

}  // namespace shatterbox
