#include "fracture/zone.hpp"

#include <algorithm>

namespace shatterbox {

Zone crater_at(Vec2 centre, double radius, Random& random) {
    constexpr int kCorners = 17;
    Zone zone{{}, centre, radius};
    const double start = random.between(0, 2 * kPi);
    for (int i = 0; i < kCorners; ++i) {
        const double angle = start + (i + random.between(-0.4, 0.4)) * 2 * kPi / kCorners;
        const double out = i % 2 == 0 ? random.between(1, 1.18) : random.between(0.85, 1.02);
        zone.outline.push_back(centre + direction(angle) * radius * out);
    }
    return zone;
}

Zone wedge_between(Vec2 apex, Vec2 mouth, double half_width, Random& random) {
    constexpr int kSteps = 5;
    const Vec2 across = perpendicular(unit_or_zero(mouth - apex)) * half_width;
    // It goes on past the mouth, or a tooth could be left where the surface there is hollow.
    constexpr double kOvershoot = 1.7;
    Zone zone{{apex}, glm::mix(apex, mouth, 0.7), half_width, false};
    for (const double side : {1, -1}) {
        Polyline lip;
        for (int i = 1; i <= kSteps; ++i) {
            const double share = (i - random.between(0, 0.5)) / kSteps;
            lip.push_back(glm::mix(apex, mouth, share) +
                          across * side * share * random.between(0.7, 1.3));
        }
        lip.push_back(apex + (mouth - apex + across * side) * kOvershoot);
        if (side < 0) {
            std::ranges::reverse(lip);
        }
        zone.outline.insert(zone.outline.end(), lip.begin(), lip.end());
    }
    return zone;
}

RunMask pixels_inside(const Ring& ring, const PixelBox& box) {
    const Bounds bounds = bounds_of(ring);
    const auto column = [&](double x) {
        return static_cast<int>(std::lround(std::clamp<double>(x, box.min.x, box.max.x)));
    };
    RunMask mask;
    std::vector<double> crossings;
    const int last_row = std::min(box.max.y - 1, pixel_at(bounds.max).y);
    for (int y = std::max(box.min.y, pixel_at(bounds.min).y); y <= last_row; ++y) {
        crossings.clear();
        for_each_edge(ring, [&](Vec2 from, Vec2 to) {
            if ((from.y < y + 0.5) != (to.y < y + 0.5)) {
                crossings.push_back(std::lerp(from.x, to.x, (y + 0.5 - from.y) / (to.y - from.y)));
            }
        });
        std::ranges::sort(crossings);
        for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
            if (const Run run{y, column(crossings[i]), column(crossings[i + 1])};
                run.length() > 0) {
                append_run(mask, run);
            }
        }
    }
    return mask;
}

}  // namespace shatterbox
