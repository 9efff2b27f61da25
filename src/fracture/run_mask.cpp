#include "fracture/run_mask.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>

namespace shatterbox {
namespace {

/// The first run from `first` on for which `is_before` is false. Tries the next few before it
/// searches, so that it is quick whether it has to go a short or a long way.
template <class IsBefore>
auto skip_runs(LabelMap::const_iterator first, LabelMap::const_iterator last, IsBefore is_before) {
    for (int tries = 0; tries < 16; ++tries, ++first) {
        if (first == last || !is_before(*first)) {
            return first;
        }
    }
    return std::partition_point(first, last, is_before);
}

}  // namespace

void join_abutting(LabelMap& runs) {
    if (runs.empty()) {
        return;
    }
    auto last = runs.begin();
    for (const Run& run : std::span(runs).subspan(1)) {
        if (last->label == run.label && last->x1 >= run.x0 && last->y == run.y) {
            last->x1 = std::max(last->x1, run.x1);
        } else {
            *++last = run;
        }
    }
    runs.erase(last + 1, runs.end());
}

RunMask filled_box(const PixelBox& box) {
    RunMask mask;
    for (int y = box.min.y; y < box.max.y; ++y) {
        mask.push_back({y, box.min.x, box.max.x});
    }
    return mask;
}

LabelMap in_reading_order(const std::vector<Run>& runs) {
    const PixelBox box = box_of(runs);
    std::vector<int> row_starts(box.size().y + 1);
    for (const Run& run : runs) {
        ++row_starts[run.y - box.min.y];
    }
    std::partial_sum(row_starts.begin(), row_starts.end(), row_starts.begin());
    std::vector<Run> sorted(runs.size());
    for (const Run& run : runs) {
        sorted[--row_starts[run.y - box.min.y]] = run;
    }
    for (int row = 0; row < box.size().y; ++row) {
        std::sort(sorted.begin() + row_starts[row], sorted.begin() + row_starts[row + 1],
                  [](const Run& a, const Run& b) { return a.x0 < b.x0; });
    }
    return sorted;
}

RunMask union_of(const std::vector<Run>& runs) {
    RunMask mask = in_reading_order(runs);
    join_abutting(mask);
    return mask;
}

[[gnu::flatten]] LabelMap merge(const LabelMap& a, const LabelMap& b) {
    LabelMap merged;
    merged.reserve(a.size() + b.size());
    auto next = a.begin();
    auto other = b.begin();
    // Only the first run of a stretch from one side can meet a run of the other.
    const auto take_stretch = [&](auto& from, auto end) {
        if (from != end) {
            append_run(merged, *from);
            merged.insert(merged.end(), from + 1, end);
            from = end;
        }
    };
    while (next != a.end() && other != b.end()) {
        if (reads_before(*next, *other)) {
            take_stretch(next, skip_runs(next + 1, a.end(), [&](const Run& run) {
                             return reads_before(run, *other);
                         }));
        } else {
            append_run(merged, *other++);
        }
    }
    take_stretch(next, a.end());
    take_stretch(other, b.end());
    return merged;
}

std::int64_t area_of(const RunMask& mask) {
    std::int64_t area = 0;
    for (const Run& run : mask) {
        area += run.length();
    }
    return area;
}

PixelBox box_of(const RunMask& mask) {
    if (mask.empty()) {
        return {};
    }
    PixelBox box{{mask[0].x0, mask[0].y}, {mask[0].x1, mask[0].y + 1}};
    for (const Run& run : mask) {
        box.min = glm::min(box.min, Pixel(run.x0, run.y));
        box.max = glm::max(box.max, Pixel(run.x1, run.y + 1));
    }
    return box;
}

std::optional<int> label_at(const LabelMap& map, Pixel pixel) {
    const auto run = std::ranges::partition_point(map, [pixel](const Run& candidate) {
        return candidate.y != pixel.y ? candidate.y < pixel.y : candidate.x1 <= pixel.x;
    });
    if (run == map.end() || run->y != pixel.y || run->x0 > pixel.x) {
        return std::nullopt;
    }
    return run->label;
}

Pixel nearest_pixel(const RunMask& mask, Vec2 point) {
    const int column = pixel_at(point).x;
    Pixel nearest{};
    double least = std::numeric_limits<double>::infinity();
    for (const Run& run : mask) {
        const Pixel candidate(std::clamp(column, run.x0, run.x1 - 1), run.y);
        const double distance = length_squared(centre_of(candidate) - point);
        // A point on a pixel's edge belongs to the later pixel, as in pixel_at.
        if (distance < least || candidate == pixel_at(point)) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

[[gnu::flatten]] Cut cut(const RunMask& mask, const LabelMap& cover, Spread spread) {
    Cut result;
    result.covered.reserve(mask.size());
    result.rest.reserve(mask.size());
    auto first = cover.begin();
    for (const Run& run : mask) {
        const int row = run.y - spread.rows;
        first = skip_runs(first, cover.end(), [&](const Run& other) {
            return other.y != row ? other.y < row : other.x1 + spread.reach <= run.x0;
        });
        int x = run.x0;
        for (auto other = first; other != cover.end() && other->y == row && x < run.x1 &&
                                 other->x0 - spread.reach < run.x1;
             ++other) {
            const int from = std::max(x, other->x0 - spread.reach);
            if (from > x) {
                result.rest.emplace_back() = {run.y, x, from};
            }
            x = std::min(run.x1, other->x1 + spread.reach);
            append_run(result.covered, {run.y, from, x, other->label});
        }
        if (x < run.x1) {
            result.rest.emplace_back() = {run.y, x, run.x1};
        }
    }
    return result;
}

RunMask rim_of(const RunMask& pixels) {
    RunMask inner;
    for (const Run& run : pixels) {
        if (run.length() > 2) {
            inner.push_back({run.y, run.x0 + 1, run.x1 - 1});
        }
    }
    return cut(pixels, cut(cut(inner, pixels, {1, 0}).covered, pixels, {-1, 0}).covered).rest;
}

[[gnu::flatten]] std::vector<RunMask> separate(const LabelMap& map, int count) {
    std::vector<std::size_t> sizes(count);
    for (const Run& run : map) {
        ++sizes[run.label];
    }
    std::vector<RunMask> masks(count);
    for (int label = 0; label < count; ++label) {
        masks[label].reserve(sizes[label]);
    }
    for (const Run& run : map) {
        masks[run.label].emplace_back() = {run.y, run.x0, run.x1};
    }
    return masks;
}

}  // namespace shatterbox
