#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "fracture/label_reach.hpp"
#include "fracture/run_mask.hpp"

namespace shatterbox {

/// The labels of a box, row by row. Growing them costs nothing for a row that is already full.
class LabelRows {
public:
    /// Each gap that is uncontested is closed at once, by the runs at its ends.
    LabelRows(const LabelMap& map, const PixelBox& box, const LabelReach& reach);

    // Its rows point into its blocks, so it can be moved but not copied.
    LabelRows(const LabelRows&) = delete;
    LabelRows& operator=(const LabelRows&) = delete;
    LabelRows(LabelRows&&) = default;
    LabelRows& operator=(LabelRows&&) = default;
    ~LabelRows() = default;

    /// Labels that have grown by `band` are over twice that thick, so this jumps over no pixel.
    static int longest_stride(int band) { return 1 + band + band / 2; }

    /// Each pixel with no label takes one from up to `stride` along its row, or else from that far
    /// above or below.
    void grow(int stride);

    [[nodiscard]] bool is_full() const { return open_rows_.empty(); }
    [[nodiscard]] bool covers(const RunMask& mask) const;
    [[nodiscard]] LabelMap runs() const;

private:
    /// Beyond the box, its first or last row stands in.
    [[nodiscard]] std::span<Run> row_at(int y) const {
        return rows_[std::clamp(y, box_.min.y, box_.max.y - 1) - box_.min.y];
    }
    void widen(std::span<Run> row, int stride) const;

    PixelBox box_;
    /// Each round writes its rows into a new block, which is reserved so that they never move.
    std::vector<LabelMap> blocks_;
    std::vector<std::span<Run>> rows_;
    std::vector<int> open_rows_;  ///< Those that have a gap, from the top.
};

}  // namespace shatterbox
