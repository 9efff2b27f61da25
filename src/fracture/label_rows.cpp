#include "fracture/label_rows.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

/// Appends the parts of `source` that lie over `gap`, and calls on_rest(part) for the other parts
/// of the gap, all from left to right. It drops the runs of `source` that it has passed.
template <class OnRest>
void copy_into_gap(Run gap, std::span<Run>& source, LabelMap& block, OnRest on_rest) {
    while (!source.empty() && source.front().x1 <= gap.x0) {
        source = source.subspan(1);
    }
    for (auto run = source.begin(); gap.x0 < gap.x1; ++run) {
        if (run == source.end() || run->x0 >= gap.x1) {
            on_rest(gap);
            return;
        }
        if (run->x0 > gap.x0) {
            on_rest({gap.y, gap.x0, run->x0});
        }
        append_run(block,
                   {gap.y, std::max(gap.x0, run->x0), std::min(gap.x1, run->x1), run->label});
        gap.x0 = run->x1;
    }
}

/// Appends `row`, which is not empty, with its uncontested gaps closed. True if it is then full.
bool append_settled(std::span<const Run> row, const PixelBox& box, const LabelReach& reach,
                    LabelMap& block) {
    Run run = row.front();
    const int y = run.y;
    if (run.x0 > box.min.x && reach.is_uncontested({y, box.min.x, run.x0, run.label})) {
        run.x0 = box.min.x;
    }
    bool is_full = run.x0 == box.min.x;
    for (const Run& next : row.subspan(1)) {
        const int middle = (run.x1 + next.x0) / 2;
        const bool meets =
            run.x1 == next.x0 || (reach.is_uncontested({y, run.x1 - 1, middle, run.label}) &&
                                  reach.is_uncontested({y, middle, next.x0, next.label}));
        is_full = is_full && meets;
        if (meets && run.label == next.label) {
            run.x1 = next.x1;
        } else {
            block.emplace_back() = {y, run.x0, meets ? middle : run.x1, run.label};
            run = {y, meets ? middle : next.x0, next.x1, next.label};
        }
    }
    if (run.x1 < box.max.x && reach.is_uncontested({y, run.x1, box.max.x, run.label})) {
        run.x1 = box.max.x;
    }
    block.emplace_back() = run;
    return is_full && run.x1 == box.max.x;
}

}  // namespace

[[gnu::flatten]] LabelRows::LabelRows(const LabelMap& map, const PixelBox& box,
                                      const LabelReach& reach)
    : box_(box), rows_(box.size().y) {
    LabelMap& block = blocks_.emplace_back();
    block.reserve(map.size());
    auto next = map.begin();
    for (int y = box.min.y; y < box.max.y; ++y) {
        const auto end = std::find_if(next, map.end(), [y](const Run& run) { return run.y != y; });
        const std::size_t first = block.size();
        if (next == end || !append_settled({next, end}, box, reach, block)) {
            open_rows_.push_back(y);
        }
        rows_[y - box.min.y] = std::span(block).subspan(first);
        next = end;
    }
}

void LabelRows::widen(std::span<Run> row, int stride) const {
    if (row.empty()) {
        return;
    }
    row.front().x0 = std::max(box_.min.x, row.front().x0 - stride);
    for (std::size_t i = 1; i < row.size(); ++i) {
        const int middle = (row[i - 1].x1 + row[i].x0 + 1) / 2;
        row[i - 1].x1 = std::min(middle, row[i - 1].x1 + stride);
        row[i].x0 = std::max(middle, row[i].x0 - stride);
    }
    row.back().x1 = std::min(box_.max.x, row.back().x1 + stride);
}

[[gnu::flatten]] void LabelRows::grow(int stride) {
    std::size_t most_runs = 0;
    for (const int y : open_rows_) {
        widen(row_at(y), stride);
        most_runs += 2 * (row_at(y - stride).size() + row_at(y).size() + row_at(y + stride).size());
    }
    LabelMap& block = blocks_.emplace_back();
    block.reserve(most_runs);
    std::vector<std::span<Run>> grown = rows_;
    std::erase_if(open_rows_, [&](int y) {
        const std::size_t first = block.size();
        std::span<Run> above = row_at(y - stride);
        std::span<Run> below = row_at(y + stride);
        bool is_full = true;
        const auto fill = [&](int from, int to) {
            copy_into_gap({y, from, to}, above, block, [&](const Run& rest) {
                copy_into_gap(rest, below, block, [&](const Run&) { is_full = false; });
            });
        };
        int x = box_.min.x;
        for (const Run& run : row_at(y)) {
            if (x < run.x0) {
                fill(x, run.x0);
            }
            append_run(block, run);
            x = run.x1;
        }
        if (x < box_.max.x) {
            fill(x, box_.max.x);
        }
        grown[y - box_.min.y] = std::span(block).subspan(first);
        return is_full;
    });
    rows_ = std::move(grown);
}

bool LabelRows::covers(const RunMask& mask) const {
    return std::ranges::all_of(mask, [&](const Run& run) {
        const std::span<Run> row = row_at(run.y);
        int x = run.x0;
        for (auto own = std::ranges::upper_bound(row, x, {}, &Run::x1);
             own != row.end() && own->x0 <= x && x < run.x1; ++own) {
            x = own->x1;
        }
        return x >= run.x1;
    });
}

LabelMap LabelRows::runs() const {
    std::size_t count = 0;
    for (const std::span<Run> row : rows_) {
        count += row.size();
    }
    LabelMap map(count);
    auto end = map.begin();
    for (const std::span<Run> row : rows_) {
        for (const Run& run : row) {
            *end++ = run;
        }
    }
    return map;
}

}  // namespace shatterbox
