#pragma once

#include <array>
#include <span>
#include <vector>

#include "fracture/run_mask.hpp"
#include "geometry/buckets.hpp"

namespace shatterbox {

/// Connected pixels within one square of a grid. Where a crack or a gap runs through a square, each
/// side is a cell of its own, so nothing is carried across.
struct Cell {
    Pixel square{};
    PixelBox box;  ///< Around its pixels.
    double area = 0;
    Vec2 centroid{};
    Vec2 variance{};  ///< Of its pixels about the centroid, along x and along y.
    /// At the square's top left, top right, bottom left and bottom right.
    std::array<int, 4> nodes{};
};

/// A coarse grid over a mask. All lengths are in pixels.
class CellGrid {
public:
    /// It has about `wanted` cells, or one for each pixel if those are fewer. The mask must not be
    /// empty.
    CellGrid(const RunMask& mask, int wanted);

    [[nodiscard]] int side() const { return side_; }
    [[nodiscard]] Vec2 corner_of(const Cell& cell) const { return {origin_ + cell.square * side_}; }
    [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
    [[nodiscard]] int count() const { return static_cast<int>(cells_.size()); }
    [[nodiscard]] int node_count() const { return node_count_; }
    /// The cells whose pixels touch its own.
    [[nodiscard]] std::span<const int> neighbours(int cell) const { return neighbours_[cell]; }

    [[nodiscard]] int nearest(Vec2 point) const;
    /// The cell nearest the point, and those within `radius` that are joined to it there.
    [[nodiscard]] std::vector<int> patch_around(Vec2 point, double radius) const;

private:
    int side_ = 1;
    Pixel origin_{};
    std::vector<Cell> cells_;
    int node_count_ = 0;
    Buckets<int> neighbours_;
};

}  // namespace shatterbox
