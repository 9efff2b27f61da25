#pragma once

#include <string_view>
#include <vector>

#include "fracture/random.hpp"
#include "fracture/run_mask.hpp"

namespace shatterbox {

constexpr Pixel kMaskSize{72, 60};

/// Noise, rings, a spiral or one-pixel lines, by turns as the seed goes up. Never empty.
RunMask random_mask(int seed);

Pixel random_pixel(const RunMask& mask, Random& random);

/// From rows of text, in which '#' is a pixel.
RunMask mask_from_art(const std::vector<std::string_view>& rows);

/// The pixels of a picture of `size` for which inside(centre) is true.
template <class Inside>
RunMask mask_where(Pixel size, Inside inside) {
    RunMask mask;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            if (inside(centre_of({x, y}))) {
                append_run(mask, {y, x, x + 1});
            }
        }
    }
    return mask;
}

}  // namespace shatterbox
