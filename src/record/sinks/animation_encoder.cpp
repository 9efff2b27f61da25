#include "record/sinks/animation_encoder.hpp"

#include <algorithm>

namespace shatterbox {

Patch patch_between(const Image& before, const Image& after, bool may_blend) {
    if (before.size() != after.size()) {
        return {{0, 0}, after};
    }
    PixelBox box{after.size(), {0, 0}};
    bool blends = may_blend;
    for (int y = 0; y < after.size().y; ++y) {
        const auto old_row = before.row(y);
        const auto row = after.row(y);
        for (int x = 0; x < after.size().x; ++x) {
            if (row[x] != old_row[x]) {
                box = {glm::min(box.min, {x, y}), glm::max(box.max, {x + 1, y + 1})};
                blends = blends && row[x].a == 255;
            }
        }
    }
    box = box.max == Pixel(0) ? PixelBox{{0, 0}, {1, 1}} : PixelBox{box.min / 2 * 2, box.max};
    Patch patch{box.min, Image(box.size()), blends};
    for (int y = box.min.y; y < box.max.y; ++y) {
        std::ranges::transform(
            after.row(y).subspan(box.min.x, box.size().x), before.row(y).subspan(box.min.x),
            patch.pixels.row(y - box.min.y).begin(),
            [blends](Rgba now, Rgba old) { return blends && now == old ? Rgba() : now; });
    }
    return patch;
}

int delay_of(int index, double fps, int units_per_second) {
    const auto start_of = [&](int frame) { return std::llround(frame / fps * units_per_second); };
    return static_cast<int>(start_of(index + 1) - start_of(index));
}

}  // namespace shatterbox
