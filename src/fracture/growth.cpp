#include "fracture/growth.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "fracture/label_grid.hpp"
#include "fracture/label_rows.hpp"

namespace shatterbox {
namespace {

constexpr std::int64_t kPixelsThatCostARun = 8;

/// `owned`, with each pixel of `unowned` that is beside one of its runs. The left run comes first.
[[gnu::flatten]] Cut widened_into(const LabelMap& owned, const RunMask& unowned) {
    Cut result;
    result.covered.reserve(owned.size());
    auto next = owned.begin();
    int taken = 0;  // Pixels before the run `next`.
    const auto copy_next = [&] {
        append_run(result.covered, {next->y, next->x0 - taken, next->x1, next->label});
        taken = 0;
        ++next;
    };
    for (Run gap : unowned) {
        while (next != owned.end() && reads_before(*next, gap)) {
            copy_next();
        }
        if (next != owned.begin() && (next - 1)->x1 == gap.x0 && (next - 1)->y == gap.y) {
            result.covered.back().x1 = ++gap.x0;
        }
        if (gap.x0 < gap.x1 && next != owned.end() && next->x0 == gap.x1 && next->y == gap.y) {
            taken = 1;
            --gap.x1;
        }
        if (gap.x0 < gap.x1) {
            result.rest.emplace_back() = {gap.y, gap.x0, gap.x1};
        }
    }
    while (next != owned.end()) {
        copy_next();
    }
    return result;
}

/// Straight steps claim a pixel before diagonal ones.
constexpr std::array<Spread, 5> kSteps{{{0, 1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}}};

/// Takes from `unowned` the pixels that `owners` reach by one of `steps`.
LabelMap claim(RunMask& unowned, const LabelMap& owners, std::span<const Spread> steps = kSteps) {
    LabelMap claimed;
    for (auto step = steps.begin(); step != steps.end() && !unowned.empty(); ++step) {
        Cut parts = cut(unowned, owners, *step);
        if (!parts.covered.empty()) {
            claimed = claimed.empty() ? std::move(parts.covered) : merge(claimed, parts.covered);
            unowned = std::move(parts.rest);
        }
    }
    return claimed;
}

/// Merges in pairs, so that many rounds of growth cost n log n and not n squared.
LabelMap merge_all(std::vector<LabelMap> maps) {
    for (std::size_t first = 0; first + 1 < maps.size(); first += 2) {
        LabelMap merged = merge(maps[first], maps[first + 1]);
        maps[first] = {};
        maps[first + 1] = {};
        maps.push_back(std::move(merged));
    }
    return maps.empty() ? LabelMap() : std::move(maps.back());
}

/// Stretches the runs of each row to meet and to span the box. An empty row copies another.
[[gnu::flatten]] LabelMap fill_rows(const LabelMap& owned, const PixelBox& box) {
    LabelMap filled;
    filled.reserve(owned.size());
    auto row = owned.begin();
    for (int y = box.min.y; y < box.max.y; ++y) {
        const auto row_end =
            std::find_if(row, owned.end(), [row](const Run& run) { return run.y != row->y; });
        int x = box.min.x;
        for (auto run = row; run != row_end; ++run) {
            const int end = run + 1 == row_end ? box.max.x : (run->x1 + (run + 1)->x0) / 2;
            append_run(filled, {y, x, end, run->label});
            x = end;
        }
        if (row_end != owned.end() && row_end->y - (y + 1) <= (y + 1) - row->y) {
            row = row_end;
        }
    }
    return filled;
}

/// Grows a LabelGrid or LabelRows by `margin`, and on until it covers `fringe`. Returns how far.
template <class Labels>
int grow_over(Labels& labels, const RunMask& fringe, int margin) {
    int band = 0;
    while (!labels.is_full() && (band < margin || !labels.covers(fringe))) {
        const int longest = Labels::longest_stride(band);
        const int stride = band < margin ? std::min(longest, margin - band) : longest;
        labels.grow(stride);
        band += stride;
    }
    return band;
}

}  // namespace

Cut grow_connected(const LabelMap& owned, RunMask unowned, WorkMeter meter) {
    constexpr double kWorkPerUnowned = 40;
    constexpr double kWorkPerClaimed = 250;
    // Nearly every pixel of a crack has a region at its side, and so needs only this first step.
    Cut grown = widened_into(owned, std::exchange(unowned, {}));
    unowned = std::move(grown.rest);
    if (!unowned.empty()) {
        grown.covered = merge(grown.covered, claim(unowned, owned, std::span(kSteps).subspan(1)));
    }
    std::vector<LabelMap> rounds;
    while (!unowned.empty() && (rounds.empty() || !rounds.back().empty())) {
        meter.spend_each(unowned.size(), kWorkPerUnowned);
        rounds.push_back(claim(unowned, rounds.empty() ? grown.covered : rounds.back()));
        meter.spend_each(rounds.back().size(), kWorkPerClaimed);
    }
    if (const LabelMap later = merge_all(std::move(rounds)); !later.empty()) {
        grown.covered = merge(grown.covered, later);
    }
    return {std::move(grown.covered), std::move(unowned)};
}

LabelMap grow_to_fill(const LabelMap& owned, const PixelBox& box, const RunMask& fringe,
                      int margin) {
    const std::int64_t area = std::int64_t{box.size().x} * box.size().y;
    if (owned.empty() || area_of(owned) == area) {
        return owned;
    }
    if (std::ssize(owned) * kPixelsThatCostARun > area &&
        std::ranges::max(owned, {}, &Run::label).label < LabelGrid::kMostLabels) {
        LabelGrid grid(owned, box);
        grow_over(grid, fringe, margin);
        return fill_rows(grid.runs(), box);
    }
    const LabelReach reach(owned, box, fringe, margin);
    LabelRows rows(owned, box, reach);
    // Beyond that distance, a label may have come from a gap that was closed, and not from its
    // shard.
    if (grow_over(rows, fringe, margin) > 2 * margin && !reach.is_all_contested()) {
        rows = LabelRows(owned, box, {});
        grow_over(rows, fringe, margin);
    }
    return fill_rows(rows.runs(), box);
}

}  // namespace shatterbox
