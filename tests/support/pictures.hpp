#pragma once

#include <cstdlib>

#include "fracture/run_mask.hpp"
#include "image/image.hpp"

namespace shatterbox {

template <class Matches>
int count_in(const Image& image, Matches matches) {
    return static_cast<int>(std::ranges::count_if(image.pixels(), matches));
}

/// The pixels of `box` that differ by more than `slack` levels.
inline int count_differences(const Image& a, const Image& b, const PixelBox& box, int slack = 0) {
    int count = 0;
    for (int y = box.min.y; y < box.max.y; ++y) {
        const auto row_a = a.row(y);
        const auto row_b = b.row(y);
        for (int x = box.min.x; x < box.max.x; ++x) {
            count += row_a[x] != row_b[x] && difference(row_a[x], row_b[x]) > slack ? 1 : 0;
        }
    }
    return count;
}

inline int count_differences(const Image& a, const Image& b, int slack = 0) {
    return count_differences(a, b, {{0, 0}, a.size()}, slack);
}

}  // namespace shatterbox
