#include "fracture/label_grid.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

using Row = std::span<std::uint16_t>;

/// From the cells of `source` that are `shift` to the right.
void fill_gaps(Row row, Row source, std::ptrdiff_t shift) {
    const std::ptrdiff_t count = std::ssize(source) - std::abs(shift);
    if (count <= 0) {
        return;
    }
    row = row.subspan(std::max<std::ptrdiff_t>(0, -shift), count);
    source = source.subspan(std::max<std::ptrdiff_t>(0, shift), count);
    for (std::size_t x = 0; x < row.size(); ++x) {
        const std::uint16_t own = row[x];
        const std::uint16_t other = source[x];  // Read in any case, so that the loop is vectorised.
        row[x] = own != 0 ? own : other;
    }
}

}  // namespace

LabelGrid::LabelGrid(const LabelMap& map, const PixelBox& box)
    : box_(box), cells_(static_cast<std::size_t>(box.size().x) * box.size().y) {
    for (const Run& run : map) {
        std::ranges::fill(std::span(cells_).subspan(start_of({run.x0, run.y}), run.length()),
                          static_cast<std::uint16_t>(run.label + 1));
    }
}

std::size_t LabelGrid::start_of(Pixel pixel) const {
    return static_cast<std::size_t>(pixel.y - box_.min.y) * box_.size().x + (pixel.x - box_.min.x);
}

void LabelGrid::grow(int stride) {
    const std::size_t width = box_.size().x;
    const int kept_rows = std::min(stride + 1, box_.size().y);
    std::vector<std::uint16_t> kept(kept_rows * width);  // The last rows, as they were.
    const auto row_at = [&](int y) {
        return y < box_.size().y ? Row(cells_).subspan(y * width, width) : Row();
    };
    const auto kept_at = [&](int y) {
        return y >= 0 ? Row(kept).subspan(y % kept_rows * width, width) : Row();
    };
    for (int y = 0; y < box_.size().y; ++y) {
        const Row row = row_at(y);
        std::ranges::copy(row, kept_at(y).begin());
        fill_gaps(row, kept_at(y), -stride);
        fill_gaps(row, kept_at(y), stride);
        for (const int shift : {0, -stride, stride}) {
            fill_gaps(row, kept_at(y - stride), shift);
            fill_gaps(row, row_at(y + stride), shift);
        }
    }
}

bool LabelGrid::is_full() const {
    return std::ranges::find(cells_, 0) == cells_.end();
}

bool LabelGrid::covers(const RunMask& mask) const {
    return std::ranges::all_of(mask, [&](const Run& run) {
        return std::ranges::count(
                   std::span(cells_).subspan(start_of({run.x0, run.y}), run.length()), 0) == 0;
    });
}

LabelMap LabelGrid::runs() const {
    LabelMap map;
    for (int y = box_.min.y; y < box_.max.y; ++y) {
        const auto row = std::span(cells_).subspan(start_of({box_.min.x, y}), box_.size().x);
        for (auto first = row.begin(); first != row.end();) {
            const auto end = std::find_if(
                first, row.end(), [cell = *first](std::uint16_t other) { return other != cell; });
            if (*first != 0) {
                map.emplace_back() = {y, box_.min.x + static_cast<int>(first - row.begin()),
                                      box_.min.x + static_cast<int>(end - row.begin()), *first - 1};
            }
            first = end;
        }
    }
    return map;
}

}  // namespace shatterbox
