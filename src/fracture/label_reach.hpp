#pragma once

#include <cstdint>
#include <vector>

#include "fracture/run_mask.hpp"

namespace shatterbox {

/// A coarse map of which labels are near each place in a box. Most of a piece's outline has only
/// one, and there the clear pixels can be labelled without a contest.
class LabelReach {
public:
    /// Everything counts as contested.
    LabelReach() = default;
    /// A label is near all that is within twice `margin` of its pixels, or of the fringe beside
    /// them.
    LabelReach(const LabelMap& owned, const PixelBox& box, const RunMask& fringe, int margin);

    [[nodiscard]] bool is_all_contested() const { return rivals_.empty(); }
    /// True only if no label but the run's own is near any of its pixels.
    [[nodiscard]] bool is_uncontested(const Run& run) const {
        return !is_all_contested() && (rivals_[index_of(run)] & columns_of(run)) == 0;
    }

private:
    /// One bit for each cell across a band of rows.
    using Columns = std::uint64_t;
    static constexpr int kColumns = 64;

    [[nodiscard]] int band_of(const Run& run) const { return (run.y - origin_.y) >> shift_.y; }
    [[nodiscard]] int index_of(const Run& run) const { return band_of(run) * labels_ + run.label; }
    [[nodiscard]] Columns columns_of(const Run& run) const {
        return (Columns{2} << ((run.x1 - 1 - origin_.x) >> shift_.x)) -
               (Columns{1} << ((run.x0 - origin_.x) >> shift_.x));
    }
    /// Each label's cells, with those within `pixels` of them.
    [[nodiscard]] std::vector<Columns> widened(const std::vector<Columns>& cells, int pixels) const;

    Pixel origin_{};
    Pixel shift_{};  ///< A cell is two to this power pixels wide and high.
    int labels_ = 0;
    /// By band and then by label: the cells that another label is near.
    std::vector<Columns> rivals_;
};

}  // namespace shatterbox
