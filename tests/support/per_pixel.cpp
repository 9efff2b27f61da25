#include "support/per_pixel.hpp"

#include <array>
#include <span>

namespace shatterbox {

PixelGrid::PixelGrid(Pixel size, const LabelMap& runs) : PixelGrid(size) {
    for (const Run& run : runs) {
        for (int x = run.x0; x < run.x1; ++x) {
            (*this)[{x, run.y}] = run.label;
        }
    }
}

LabelMap PixelGrid::to_runs() const {
    LabelMap runs;
    for (int y = 0; y < size_.y; ++y) {
        for (int x = 0; x < size_.x; ++x) {
            if (const int label = (*this)[{x, y}]; label != kEmpty) {
                append_run(runs, {y, x, x + 1, label});
            }
        }
    }
    return runs;
}

int flood_fill_per_pixel(PixelGrid& grid, int neighbours) {
    constexpr std::array<Pixel, 8> kNeighbours{
        {{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
    PixelGrid labels(grid.size());
    std::vector<Pixel> todo;
    int count = 0;
    const auto visit = [&](Pixel pixel) {
        if (grid.inside(pixel) && grid[pixel] == 0) {
            grid[pixel] = PixelGrid::kEmpty;
            labels[pixel] = count;
            todo.push_back(pixel);
        }
    };
    for (int y = 0; y < grid.size().y; ++y) {
        for (int x = 0; x < grid.size().x; ++x) {
            visit({x, y});
            const bool found = !todo.empty();
            while (!todo.empty()) {
                const Pixel pixel = todo.back();
                todo.pop_back();
                for (const Pixel step : std::span(kNeighbours).first(neighbours)) {
                    visit(pixel + step);
                }
            }
            count += found ? 1 : 0;
        }
    }
    grid = std::move(labels);
    return count;
}

}  // namespace shatterbox
