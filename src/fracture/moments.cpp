#include "fracture/moments.hpp"

namespace shatterbox {

Moments moments_of(const RunMask& mask) {
    if (mask.empty()) {
        return {};
    }
    // Summing about a point of the mask keeps a small shard of a large image precise.
    const Vec2 pivot(mask[0].x0, mask[0].y);
    std::int64_t area = 0;
    Vec2 first_moment(0);
    double second_moment = 0;
    for (const Run& run : mask) {
        const double length = run.length();
        const Vec2 centre = Vec2(run.x0 + length / 2, run.y + 0.5) - pivot;
        area += run.length();
        first_moment += centre * length;
        second_moment += length * (length_squared(centre) + (length * length + 1) * (1.0 / 12));
    }
    const Vec2 offset = first_moment / static_cast<double>(area);
    return {area, pivot + offset,
            second_moment - static_cast<double>(area) * length_squared(offset)};
}

}  // namespace shatterbox
