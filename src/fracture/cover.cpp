#include "fracture/cover.hpp"

#include <algorithm>
#include <utility>

#include "geometry/convex_parts.hpp"

namespace shatterbox {
namespace {

/// `side` is 1 for a chain that goes down the right of a shape, and -1 for one down its left.
void extend_chain(Polyline& chain, Vec2 point, double side) {
    while (chain.size() >= 2 &&
           side * cross(chain.back() - chain[chain.size() - 2], point - chain.back()) <= 0) {
        chain.pop_back();
    }
    chain.push_back(point);
}

struct Patch {
    RunMask pixels;
    Ring hull;
    double waste = 0;  ///< Area that the hull has beyond the pixels and the tolerance.
};

Patch patch_of(RunMask pixels, double tolerance) {
    Ring hull = hull_of(pixels);
    const double waste =
        signed_area(hull) - static_cast<double>(area_of(pixels)) - tolerance * perimeter(hull) / 2;
    return {std::move(pixels), std::move(hull), waste};
}

/// Across the middle of its box's longer side.
[[gnu::flatten]] std::pair<RunMask, RunMask> halves_of(const RunMask& mask) {
    const PixelBox box = box_of(mask);
    const Pixel middle = (box.min + box.max) / 2;
    if (box.size().y >= box.size().x) {
        const auto lower = std::ranges::lower_bound(mask, middle.y, {}, &Run::y);
        return {{mask.begin(), lower}, {lower, mask.end()}};
    }
    std::pair<RunMask, RunMask> halves;
    halves.first.reserve(mask.size());
    halves.second.reserve(mask.size());
    for (const Run& run : mask) {
        if (run.x0 < middle.x) {
            halves.first.emplace_back() = {run.y, run.x0, std::min(run.x1, middle.x)};
        }
        if (run.x1 > middle.x) {
            halves.second.emplace_back() = {run.y, std::max(run.x0, middle.x), run.x1};
        }
    }
    return halves;
}

}  // namespace

// Through the middles of the rows' ends, as an outline goes, except at the top and the bottom.
[[gnu::flatten]] Ring hull_of(const RunMask& mask) {
    Polyline left;
    Polyline right;
    for (auto first = mask.begin(); first != mask.end();) {
        const int y = first->y;
        const auto end =
            std::find_if(first, mask.end(), [y](const Run& run) { return run.y != y; });
        const auto add_row = [&](double height) {
            extend_chain(left, {first->x0, height}, -1);
            extend_chain(right, {(end - 1)->x1, height}, 1);
        };
        add_row(first == mask.begin() ? y : y + (end == mask.end() ? 1 : 0.5));
        if (mask.front().y == mask.back().y) {
            add_row(y + 1);
        }
        first = end;
    }
    right.insert(right.end(), left.rbegin(), left.rend());
    return without_least_corners(std::move(right));
}

std::vector<Ring> convex_cover(const RunMask& mask, std::size_t most, double tolerance) {
    if (most <= 1) {
        return {hull_of(mask)};
    }
    std::vector<Patch> patches;
    patches.push_back(patch_of(mask, tolerance));
    while (patches.size() < most) {
        Patch& worst = *std::ranges::max_element(patches, {}, &Patch::waste);
        if (worst.waste <= 0) {
            break;
        }
        auto [first, second] = halves_of(worst.pixels);
        worst = patch_of(std::move(first), tolerance);
        patches.push_back(patch_of(std::move(second), tolerance));
    }
    std::vector<Ring> parts(patches.size());
    std::ranges::transform(patches, parts.begin(),
                           [](Patch& patch) { return std::move(patch.hull); });
    return parts;
}

}  // namespace shatterbox
