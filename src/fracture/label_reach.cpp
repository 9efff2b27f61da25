#include "fracture/label_reach.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace shatterbox {

LabelReach::LabelReach(const LabelMap& owned, const PixelBox& box, const RunMask& fringe,
                       int margin)
    : origin_(box.min) {
    const auto shift_for = [](int side) {
        return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(side, 1) - 1)));
    };
    shift_ = {shift_for(std::max(margin, (box.size().x + kColumns - 1) / kColumns)),
              shift_for(margin)};
    for (const Run& run : owned) {
        labels_ = std::max(labels_, run.label + 1);
    }
    const std::size_t bands = ((box.size().y - 1) >> shift_.y) + 1;
    if (bands * labels_ > owned.size()) {
        return;  // The map would cost more than it could save.
    }
    std::vector<Columns> cells(bands * labels_);
    for (const Run& run : owned) {
        cells[index_of(run)] |= columns_of(run);
    }
    std::vector<Columns> faint(bands);
    for (const Run& run : fringe) {
        faint[band_of(run)] |= columns_of(run);
    }
    const std::vector<Columns> beside = widened(cells, margin);
    for (std::size_t band = 0; band < bands; ++band) {
        Columns far_fringe = faint[band];
        for (std::size_t index = band * labels_; index < (band + 1) * labels_; ++index) {
            cells[index] |= faint[band] & beside[index];
            far_fringe &= ~beside[index];
        }
        if (far_fringe != 0) {
            return;  // Any label may be the nearest to a glow or a shadow.
        }
    }
    rivals_ = widened(cells, 2 * margin);
    for (std::size_t band = 0; band < bands; ++band) {
        const std::span<Columns> near = std::span(rivals_).subspan(band * labels_, labels_);
        Columns any = 0;
        Columns several = 0;
        for (const Columns own : near) {
            several |= any & own;
            any |= own;
        }
        for (Columns& own : near) {
            own = several | (any & ~own);
        }
    }
}

std::vector<LabelReach::Columns> LabelReach::widened(const std::vector<Columns>& cells,
                                                     int pixels) const {
    const Pixel steps = ((std::max(pixels, 1) - 1) >> shift_) + 1;
    std::vector<Columns> wide = cells;
    for (std::size_t step = 1; step <= static_cast<std::size_t>(steps.y); ++step) {
        for (std::size_t above = 0, below = step * labels_; below < cells.size();
             ++above, ++below) {
            wide[above] |= cells[below];
            wide[below] |= cells[above];
        }
    }
    for (int step = 0; step < steps.x; ++step) {
        for (Columns& columns : wide) {
            columns |= columns << 1U | columns >> 1U;
        }
    }
    return wide;
}

}  // namespace shatterbox
