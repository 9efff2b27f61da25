#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/vec.hpp"

namespace shatterbox {

/// Pixels x0 to x1 - 1 of row y.
struct Run {
    int y = 0;
    int x0 = 0;
    int x1 = 0;
    int label = 0;

    [[nodiscard]] int length() const { return x1 - x0; }
    bool operator==(const Run&) const = default;
};

/// Whether `a` starts before `b` in reading order.
inline bool reads_before(const Run& a, const Run& b) {
    const auto key = [](const Run& run) { return run.y * (std::int64_t{1} << 32U) + run.x0; };
    return key(a) < key(b);
}

/// A set of pixels, as runs in reading order that neither overlap nor abut. Its size follows the
/// shape's perimeter and not its area, and so does the cost of all that is done with it.
using RunMask = std::vector<Run>;

/// A RunMask whose runs carry labels. Runs of different labels may abut.
using LabelMap = std::vector<Run>;

/// Pixels from `min` up to, but not including, `max`.
struct PixelBox {
    Pixel min{};
    Pixel max{};

    [[nodiscard]] Pixel size() const { return max - min; }
    [[nodiscard]] bool contains(Pixel p) const {
        return p.x >= min.x && p.y >= min.y && p.x < max.x && p.y < max.y;
    }
};

/// Adds a run that starts no earlier than the last one, and joins the two if they meet.
[[gnu::always_inline]] inline void append_run(std::vector<Run>& runs, const Run& run) {
    if (!runs.empty() && runs.back().x1 >= run.x0 && runs.back().y == run.y &&
        runs.back().label == run.label) {
        runs.back().x1 = std::max(runs.back().x1, run.x1);
    } else {
        runs.emplace_back() = run;  // Unlike push_back, it lets `run` stay in registers.
    }
}

/// Makes one of each two runs that meet and have the same label. They must be in reading order.
void join_abutting(LabelMap& runs);

RunMask filled_box(const PixelBox& box);

/// Runs that do not overlap, put in reading order.
LabelMap in_reading_order(const std::vector<Run>& runs);

/// The mask that unordered, overlapping runs of label 0 cover.
RunMask union_of(const std::vector<Run>& runs);

/// Two sets of runs that share no pixel, as one.
LabelMap merge(const LabelMap& a, const LabelMap& b);

std::int64_t area_of(const RunMask& mask);
PixelBox box_of(const RunMask& mask);

/// The label of the run that holds `pixel`.
std::optional<int> label_at(const LabelMap& map, Pixel pixel);

inline bool contains(const RunMask& mask, Pixel pixel) {
    return label_at(mask, pixel).has_value();
}

/// The pixel whose centre is nearest `point`. The mask must not be empty.
Pixel nearest_pixel(const RunMask& mask, Vec2 point);

/// Moves a cover down by `rows`, and lengthens its runs by `reach` at both ends.
struct Spread {
    int rows = 0;
    int reach = 0;
};

struct Cut {
    LabelMap covered;  ///< With the cover's labels; where two reach a pixel, the left one's.
    RunMask rest;
};

/// Divides `mask` into what lies under `cover` and what does not.
Cut cut(const RunMask& mask, const LabelMap& cover, Spread spread = {});

/// The pixels that have a side on the outside or on a hole.
RunMask rim_of(const RunMask& pixels);

/// One mask for each label from 0 to count - 1.
std::vector<RunMask> separate(const LabelMap& map, int count);

}  // namespace shatterbox
