#include "fracture/crack_mask.hpp"

#include <algorithm>
#include <utility>

namespace shatterbox {
namespace {

void add_segment(Vec2 top, Vec2 bottom, const PixelBox& box, std::vector<Run>& runs) {
    if (top.y > bottom.y) {
        std::swap(top, bottom);
    }
    const int first_row = pixel_at(top).y;
    const int last_row = pixel_at(bottom).y;
    const double slope = first_row == last_row ? 0 : (bottom.x - top.x) / (bottom.y - top.y);
    // The column where the segment enters `row`, held to just outside the box.
    const auto column_at = [&](int row) {
        double x = top.x + (row - top.y) * slope;
        if (row <= first_row) {
            x = top.x;
        } else if (row > last_row) {
            x = bottom.x;
        }
        const int left = box.min.x - 1;
        return left + static_cast<int>(std::clamp<double>(x - left, 0, box.max.x - left));
    };
    int row = std::max(first_row, box.min.y);
    for (int entry = column_at(row); row <= std::min(last_row, box.max.y - 1); ++row) {
        const int exit = column_at(row + 1);
        const Run run{row, std::max(std::min(entry, exit), box.min.x),
                      std::min(std::max(entry, exit) + 1, box.max.x)};
        if (run.length() > 0) {
            runs.emplace_back() = run;
        }
        entry = exit;
    }
}

}  // namespace

RunMask crack_mask(std::span<const Polyline> paths, const PixelBox& box, WorkMeter meter) {
    constexpr double kWorkPerRun = 60;
    std::vector<Run> runs;
    runs.reserve(paths.size() * box.size().y / 2);
    for (const Polyline& path : paths) {
        const std::size_t before = runs.size();
        for (std::size_t i = 1; i < path.size(); ++i) {
            add_segment(path[i - 1], path[i], box, runs);
        }
        meter.spend_each(path.size() + runs.size() - before, kWorkPerRun);
    }
    return union_of(runs);
}

}  // namespace shatterbox
