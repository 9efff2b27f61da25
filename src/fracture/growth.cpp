#include "fracture/growth.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "fracture/label_grid.hpp"

namespace shatterbox {
namespace {

constexpr std::int64_t kPixelsThatCostARun = 200;

/// Takes from `unowned` the pixels that `owners` reach in one step of `stride` pixels. Straight
/// steps claim before diagonal ones.
LabelMap claim(RunMask& unowned, const LabelMap& owners, int stride) {
    const std::array<Spread, 5> steps{
        {{0, stride}, {stride, 0}, {-stride, 0}, {stride, stride}, {-stride, stride}}};
    std::vector<LabelMap> claims;
    for (const Spread step : steps) {
        Cut parts = cut(unowned, owners, step);
        claims.push_back(std::move(parts.covered));
        unowned = std::move(parts.rest);
    }
    LabelMap claimed;
    for (LabelMap& each : std::views::reverse(claims)) {  // The smallest first.
        claimed = claimed.empty() ? std::move(each) : merge(each, claimed);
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
LabelMap fill_rows(const LabelMap& owned, const PixelBox& box) {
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

}  // namespace

Cut grow_connected(const LabelMap& owned, RunMask unowned, WorkMeter meter) {
    constexpr double kWorkPerUnowned = 40;
    constexpr double kWorkPerClaimed = 250;
    std::vector<LabelMap> rounds{claim(unowned, owned, 1)};
    while (!unowned.empty() && !rounds.back().empty()) {
        meter.spend_each(unowned.size(), kWorkPerUnowned);
        meter.spend_each(rounds.back().size(), kWorkPerClaimed);
        rounds.push_back(claim(unowned, rounds.back(), 1));
    }
    // The first round is by far the largest, so it is merged last.
    LabelMap claimed = std::exchange(rounds.front(), {});
    if (rounds.size() > 1) {
        claimed = merge(claimed, merge_all(std::move(rounds)));
    }
    return {merge(owned, claimed), std::move(unowned)};
}

LabelMap grow_to_fill(LabelMap owned, const PixelBox& box, const RunMask& fringe, int margin) {
    if (area_of(owned) == std::int64_t{box.size().x} * box.size().y) {
        return owned;
    }
    if (std::ssize(owned) * kPixelsThatCostARun > std::int64_t{box.size().x} * box.size().y &&
        std::ranges::max(owned, {}, &Run::label).label < LabelGrid::kMostLabels) {
        LabelGrid grid(owned, box);
        for (int stride = 1; stride <= margin ? !grid.is_full() : !grid.covers(fringe);
             stride *= 2) {
            grid.grow(stride);
        }
        return fill_rows(grid.runs(), box);
    }
    RunMask unowned = cut(filled_box(box), owned).rest;
    // Each stride is at most as long as the band grown so far is wide, so none jumps over it.
    for (int stride = 1; !unowned.empty(); stride *= 2) {
        if (stride > margin && cut(fringe, unowned).covered.empty()) {
            return fill_rows(owned, box);
        }
        owned = merge(owned, claim(unowned, owned, stride));
    }
    return owned;
}

}  // namespace shatterbox
