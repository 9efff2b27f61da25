#include "fracture/outline.hpp"

#include <algorithm>
#include <cstdlib>

namespace shatterbox {
namespace {

// A "side" is the left (2i) or the right (2i + 1) end of run i. An outline goes up left sides and
// down right sides.

bool is_left(int side) {
    return side % 2 == 0;
}

int column_of(const RunMask& mask, int side) {
    return is_left(side) ? mask[side / 2].x0 : mask[side / 2].x1;
}

struct SideRange {
    int first = 0;
    int end = 0;
};

/// Along the line between two rows, the outline joins their sides in pairs from left to right.
void link_rows(const RunMask& mask, SideRange above, SideRange below, std::vector<int>& following) {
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
        const int y = mask[row.first / 2].y;
        while (row.end < side_count && mask[row.end / 2].y == y) {
            row.end += 2;
        }
        if (above.first < above.end && mask[above.first / 2].y + 1 < y) {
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
Ring cut_steps(const std::vector<Pixel>& corners) {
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
    std::vector<Pixel> corners;
    corners.reserve(2 * following.size());
    for (int first = 0; first < static_cast<int>(following.size()); ++first) {
        corners.clear();
        for (int side = first; following[side] != kTraced;) {
            const int next = following[side];
            const int y = mask[side / 2].y + (is_left(side) ? 0 : 1);
            if (column_of(mask, side) != column_of(mask, next)) {
                corners.emplace_back(column_of(mask, side), y);
                corners.emplace_back(column_of(mask, next), y);
            }
            following[side] = kTraced;
            side = next;
        }
        if (!corners.empty()) {
            rings.push_back(steps == Steps::Cut ? cut_steps(corners)
                                                : Ring(corners.begin(), corners.end()));
        }
    }
    return rings;
}

}  // namespace shatterbox
