#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "fracture/run_mask.hpp"

namespace shatterbox {

/// A label for each pixel of a box. Where runs are only a few pixels long, it is quicker to grow
/// than LabelRows are.
class LabelGrid {
public:
    static constexpr int kMostLabels = std::numeric_limits<std::uint16_t>::max();

    LabelGrid(const LabelMap& map, const PixelBox& box);

    /// The longest step that jumps over no pixel, once the labels have grown by `band`.
    static int longest_stride(int band) { return 1 + band; }

    /// Each pixel with no label takes that of one `stride` away. Straight steps come first.
    void grow(int stride);

    [[nodiscard]] bool is_full() const;
    [[nodiscard]] bool covers(const RunMask& mask) const;
    [[nodiscard]] LabelMap runs() const;

private:
    [[nodiscard]] std::size_t start_of(Pixel pixel) const;

    PixelBox box_;
    std::vector<std::uint16_t> cells_;  ///< One more than the label, or 0 for none.
};

}  // namespace shatterbox
