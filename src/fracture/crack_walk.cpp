#include "fracture/crack_walk.hpp"

#include <algorithm>

#include "fracture/crack_lines.hpp"

namespace shatterbox {
namespace {

/// In bends. The further a crack has strayed from its first direction, the likelier it is to turn
/// back, and here it is certain to: so it zigzags as a real one does, and cannot curl up.
constexpr double kDriftOfReturn = 1.25;

constexpr int kForksPerCrack = 2;
constexpr double kMinForkAngle = 18 * kRadiansPerDegree;
constexpr double kMaxForkAngle = 40 * kRadiansPerDegree;

}  // namespace

Polyline walk_crack(Vec2 start, double heading, const PixelBox& box, const CrackStyle& style,
                    Random random) {
    Polyline path{start};
    double drift = 0;
    while (box.contains(pixel_at(path.back()))) {
        path.push_back(path.back() + direction(heading + drift) * style.segment);
        const double turn = random.between(0, style.bend);
        drift +=
            random.between(-kDriftOfReturn, kDriftOfReturn) * style.bend < drift ? -turn : turn;
    }
    return path;
}

Polyline crack_of_length(Vec2 start, double heading, double length, const CrackStyle& style,
                         Random random) {
    const PixelBox around{pixel_at(start - length - 1.0), pixel_at(start + length + 2.0)};
    return stretch_of(walk_crack(start, heading, around, style, random), 0, length);
}

Polyline crack_between(Vec2 from, Vec2 to, const CrackStyle& style, Random& random) {
    Random offsets = random.fork();
    const int steps = std::max(2, static_cast<int>(glm::distance(from, to) / style.segment));
    const Vec2 step = (to - from) / static_cast<double>(steps);
    // A turn is made of two slopes, each between two offsets.
    const double largest_offset = std::tan(style.bend / 2) / 2;
    Polyline path{from};
    for (int i = 1; i < steps; ++i) {
        path.push_back(from + step * static_cast<double>(i) +
                       perpendicular(step) * offsets.between(-largest_offset, largest_offset));
    }
    path.push_back(to);
    return path;
}

std::vector<Polyline> with_branches(std::vector<Polyline> cracks, const PixelBox& box,
                                    const CrackStyle& style, Random& random) {
    const std::size_t trunks = cracks.size();
    for (std::size_t trunk = 0; trunk < trunks; ++trunk) {
        for (int fork = 0; fork < kForksPerCrack; ++fork) {
            Random own = random.fork();
            const Polyline& path = cracks[trunk];
            if (path.size() < 2 || own.between(0, 1) >= style.branch) {
                continue;
            }
            const double along = own.between(0.15, 0.7) * static_cast<double>(path.size() - 1);
            const Vec2 from = path[static_cast<std::size_t>(along)];
            const Vec2 step = path[static_cast<std::size_t>(along) + 1] - from;
            const double turn =
                own.between(kMinForkAngle, kMaxForkAngle) * (fork % 2 == 0 ? 1 : -1);
            cracks.push_back(walk_crack(from + step * glm::fract(along), angle_of(step) + turn, box,
                                        style, own));
        }
    }
    return cracks;
}

}  // namespace shatterbox
