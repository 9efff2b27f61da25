#pragma once

#include <vector>

#include "fracture/run_mask.hpp"

namespace shatterbox {

/// A label for each pixel of a picture: the plain way, which the run-based code is checked and
/// measured against.
class PixelGrid {
public:
    static constexpr int kEmpty = -1;

    explicit PixelGrid(Pixel size, int fill = kEmpty)
        : size_(size), labels_(static_cast<std::size_t>(size.x) * size.y, fill) {}
    PixelGrid(Pixel size, const LabelMap& runs);

    [[nodiscard]] Pixel size() const { return size_; }
    [[nodiscard]] bool inside(Pixel p) const { return PixelBox{{0, 0}, size_}.contains(p); }
    int& operator[](Pixel p) { return labels_[static_cast<std::size_t>(p.y) * size_.x + p.x]; }
    int operator[](Pixel p) const { return labels_[static_cast<std::size_t>(p.y) * size_.x + p.x]; }

    [[nodiscard]] LabelMap to_runs() const;

    bool operator==(const PixelGrid&) const = default;

private:
    Pixel size_;
    std::vector<int> labels_;
};

/// Numbers the regions of the pixels labelled 0, in reading order, and returns how many. A pixel
/// has 4 or 8 `neighbours`.
int flood_fill_per_pixel(PixelGrid& grid, int neighbours = 8);

}  // namespace shatterbox
