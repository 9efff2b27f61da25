#include "fracture/splinter.hpp"

#include <algorithm>

#include "fracture/crack_walk.hpp"

namespace shatterbox {
namespace {

/// The grain holds a crack to this share of its bend.
constexpr double kBendAlongGrain = 0.35;
/// Radians. Cracks that are not quite parallel meet, which gives splinters their points.
constexpr double kGrainLean = 0.07;
/// The teeth of the break are this many times as long as they are wide.
constexpr double kToothLength = 3;

struct Extent {
    double low = 0;
    double high = 0;
};

/// How far the box reaches from `centre` along `axis`, each way.
Extent extent_along(const PixelBox& box, Vec2 centre, Vec2 axis) {
    Extent extent;
    for (const Vec2 corner : box_ring(Vec2(box.min), Vec2(box.max))) {
        const double distance = glm::dot(corner - centre, axis);
        extent = {std::min(extent.low, distance), std::max(extent.high, distance)};
    }
    return extent;
}

Polyline jagged_break(Vec2 centre, Vec2 grain, Extent width, double tooth, Random& random) {
    Polyline path;
    double side = 1;
    for (double across = width.low - tooth; across < width.high + 2 * tooth;
         across += tooth * random.between(0.5, 1)) {
        path.push_back(centre + perpendicular(grain) * across +
                       grain * (side * tooth * random.between(0.1, kToothLength)));
        side = -side;
    }
    return path;
}

}  // namespace

std::vector<Polyline> splinter_cracks(const CrackSite& site, const CrackStyle& style,
                                      Random& random) {
    const Vec2 centre = centre_of(site.strike);
    const Vec2 grain = direction(site.grain);
    const Extent width = extent_along(site.box, centre, perpendicular(grain));
    CrackStyle straighter = style;
    straighter.bend *= kBendAlongGrain;
    straighter.branch /= 4;

    std::vector<Polyline> cracks;
    for (int i = 0; i < style.count; ++i) {
        // From -1 to 1, and bunched toward the strike.
        const double share = 2 * (i + random.between(0.25, 0.75)) / style.count - 1;
        const double across = std::pow(std::abs(share), 1.4) * (share < 0 ? width.low : width.high);
        const Vec2 start = centre + perpendicular(grain) * across;
        for (const double way : {0.0, kPi}) {
            const double heading = site.grain + way + random.between(-kGrainLean, kGrainLean);
            cracks.push_back(walk_crack(start, heading, site.box, straighter, random.fork()));
        }
    }
    cracks = with_branches(std::move(cracks), site.box, straighter, random);
    const double tooth = std::max(2.0, (width.high - width.low) / std::max(6, style.count + 2));
    cracks.push_back(jagged_break(centre, grain, width, tooth, random));
    return cracks;
}

}  // namespace shatterbox
