#include "fracture/outline.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

namespace shatterbox {
namespace {

// A "side" is the left (2i) or the right (2i + 1) end of run i. An outline goes up left sides and
// down right sides.

bool is_left(int side) {
    return (side & 1) == 0;
}

const Run& run_of(const RunMask& mask, int side) {
    return mask[side >> 1];
}

int column_of(const RunMask& mask, int side) {
    return is_left(side) ? run_of(mask, side).x0 : run_of(mask, side).x1;
}

struct SideRange {
    int first = 0;
    int end = 0;
};

/// Whether the first runs of two rows touch each other, and no other run of those rows.
bool goes_straight_on(const RunMask& mask, SideRange above, SideRange below) {
    const Run& upper = run_of(mask, above.first);
    const Run& lower = run_of(mask, below.first);
    const auto next_is_clear = [&](SideRange row, const Run& other) {
        return row.first + 2 == row.end || run_of(mask, row.first + 2).x0 > other.x1;
    };
    return upper.x0 <= lower.x1 && lower.x0 <= upper.x1 && next_is_clear(above, lower) &&
           next_is_clear(below, upper);
}

/// Along the line between two rows, the outline joins their sides in pairs from left to right.
void link_rows(const RunMask& mask, SideRange above, SideRange below, std::vector<int>& following) {
    // Most rows are much like the one above, run for run.
    while (above.first < above.end && below.first < below.end &&
           goes_straight_on(mask, above, below)) {
        following[below.first] = above.first;
        following[above.first + 1] = below.first + 1;
        above.first += 2;
        below.first += 2;
    }
    // Left sides sort first within a column, which joins runs that touch at a corner.
    const auto order = [&](int side) { return 2 * column_of(mask, side) + side % 2; };
    const auto take = [&] {
        const bool from_above =
            below.first == below.end ||
            (above.first < above.end && order(above.first) <= order(below.first));
        return from_above ? above.first++ : below.first++;
    };
    while (above.first < above.end || below.first < below.end) {
        const int a = take();
        const int b = take();
        const bool a_arrives = (a < above.end) != is_left(a);
        following[a_arrives ? a : b] = a_arrives ? b : a;
    }
}

std::vector<int> link_sides(const RunMask& mask) {
    const int side_count = 2 * static_cast<int>(mask.size());
    std::vector<int> following(side_count);
    SideRange above;
    while (above.end < side_count) {
        SideRange row{above.end, above.end};
        const int y = run_of(mask, row.first).y;
        while (row.end < side_count && run_of(mask, row.end).y == y) {
            row.end += 2;
        }
        if (above.first < above.end && run_of(mask, above.first).y + 1 < y) {
            link_rows(mask, above, {}, following);
            above.first = above.end;
        }
        link_rows(mask, above, row, following);
        above = row;
    }
    link_rows(mask, above, {}, following);
    return following;
}

/// Cuts each corner of a staircase that belongs to a single-pixel step.
Ring cut_steps(std::span<const Pixel> corners) {
    Ring ring(2 * corners.size());
    auto end = ring.begin();
    Pixel arriving = corners.front() - corners.back();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Pixel leaving = corners[i + 1 < corners.size() ? i + 1 : 0] - corners[i];
        const int arriving_length = std::abs(arriving.x + arriving.y);
        const Vec2 corner(corners[i]);
        if (arriving_length > 1 && std::abs(leaving.x + leaving.y) > 1) {
            *end++ = corner;
        } else {
            if (arriving_length > 1) {  // Otherwise the corner before has made this point.
                *end++ = corner - Vec2(glm::clamp(arriving, -1, 1)) * 0.5;
            }
            *end++ = corner + Vec2(glm::clamp(leaving, -1, 1)) * 0.5;
        }
        arriving = leaving;
    }
    ring.erase(end, ring.end());
    return ring;
}

}  // namespace

std::vector<Ring> trace_outlines(const RunMask& mask, Steps steps) {
    constexpr int kTraced = -1;
    std::vector<int> following = link_sides(mask);
    std::vector<Ring> rings;
    std::vector<Pixel> room(2 * following.size());
    for (int first = 0; first < static_cast<int>(following.size()); ++first) {
        std::size_t count = 0;
        for (int side = first; following[side] != kTraced;) {
            const int next = std::exchange(following[side], kTraced);
            const int y = run_of(mask, side).y + (is_left(side) ? 0 : 1);
            // Both are written in any case, since no processor can foresee where a stair steps.
            room[count] = {column_of(mask, side), y};
            room[count + 1] = {column_of(mask, next), y};
            count += column_of(mask, side) != column_of(mask, next) ? 2 : 0;
            side = next;
        }
        if (const std::span<const Pixel> corners(room.data(), count); !corners.empty()) {
            rings.push_back(steps == Steps::Cut ? cut_steps(corners)
                                                : Ring(corners.begin(), corners.end()));
        }
    }
    return rings;
}

}  // namespace shatterbox
