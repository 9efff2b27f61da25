#include "support/masks.hpp"

#include <array>

namespace shatterbox {
namespace {

Vec2 random_point(Random& random) {
    return {random.between(10, kMaskSize.x - 10), random.between(10, kMaskSize.y - 10)};
}

RunMask noise(Random& random) {
    const double density = random.between(0.25, 0.95);
    return mask_where(kMaskSize, [&](Vec2) { return random.between(0, 1) < density; });
}

RunMask rings(Random& random) {
    const Vec2 centre = random_point(random);
    const double period = random.between(4, 24);
    const double width = random.between(1, period - 1.5);
    return mask_where(kMaskSize,
                      [&](Vec2 p) { return std::fmod(glm::distance(p, centre), period) < width; });
}

RunMask spiral(Random& random) {
    const Vec2 centre = random_point(random);
    const double period = random.between(4, 14);
    const double share = random.between(0.25, 0.75);
    return mask_where(kMaskSize, [&](Vec2 p) {
        const double turns = std::atan2(p.y - centre.y, p.x - centre.x) / (2 * kPi);
        return glm::fract(glm::distance(p, centre) / period + turns) < share;
    });
}

RunMask lines(Random& random) {
    std::vector<Run> runs;
    for (int count = 1 + random.below(6); count > 0; --count) {
        const Vec2 through = random_point(random);
        const Vec2 along = direction(random.below(24) * kPi / 24);
        const double half_width = std::max(std::abs(along.x), std::abs(along.y)) / 2;
        const RunMask line = mask_where(
            kMaskSize, [&](Vec2 p) { return std::abs(cross(along, p - through)) < half_width; });
        runs.insert(runs.end(), line.begin(), line.end());
    }
    return union_of(runs);
}

}  // namespace

RunMask random_mask(int seed) {
    constexpr std::array kKinds{noise, rings, spiral, lines};
    Random random(seed);
    return kKinds[seed % kKinds.size()](random);
}

Pixel random_pixel(const RunMask& mask, Random& random) {
    const Run& run = mask[random.below(static_cast<int>(mask.size()))];
    return {run.x0 + random.below(run.length()), run.y};
}

RunMask mask_from_art(const std::vector<std::string_view>& rows) {
    return mask_where(Pixel(rows[0].size(), rows.size()),
                      [&](Vec2 p) { return rows[pixel_at(p).y][pixel_at(p).x] == '#'; });
}

}  // namespace shatterbox
