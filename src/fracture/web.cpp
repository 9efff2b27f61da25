#include "fracture/web.hpp"

#include <algorithm>

#include "fracture/crack_walk.hpp"
#include "fracture/radial.hpp"

namespace shatterbox {
namespace {

constexpr double kFirstRing = 0.08;  ///< Of the reach.
constexpr double kMinRadius = 4;     ///< Pixels.
constexpr double kRingGrowth = 1.75;
constexpr double kLastRing = 0.8;
constexpr double kMissingShare = 0.15;
/// A wider gap between spokes is bridged by several chords.
constexpr double kMaxChordAngle = kPi / 3;

/// Where the spoke, carried straight on if need be, is `radius` from its start.
Vec2 point_at_radius(const Polyline& spoke, double radius) {
    std::size_t end = 1;
    while (end + 1 < spoke.size() && glm::distance(spoke[end], spoke[0]) < radius) {
        ++end;
    }
    const double near = glm::distance(spoke[end - 1], spoke[0]);
    const double far = glm::distance(spoke[end], spoke[0]);
    return glm::mix(spoke[end - 1], spoke[end], (radius - near) / std::max(far - near, 1e-3));
}

void add_ring_part(Vec2 centre, Vec2 from, Vec2 to, const CrackStyle& style, Random& random,
                   std::vector<Polyline>& cracks) {
    const double start = angle_of(from - centre);
    // Two spokes that have crossed are a little less than no angle apart, not nearly a full turn.
    const double sweep =
        std::remainder(angle_of(to - centre) - start - 0.75 * kPi, 2 * kPi) + 0.75 * kPi;
    const int chords = 1 + static_cast<int>(std::abs(sweep) / kMaxChordAngle);
    Vec2 previous = from;
    for (int i = 1; i <= chords; ++i) {
        const double share = static_cast<double>(i) / chords;
        const double radius =
            std::lerp(glm::distance(from, centre), glm::distance(to, centre), share);
        const Vec2 next = centre + direction(start + sweep * share) * radius;
        cracks.push_back(crack_between(previous, next, style, random));
        previous = next;
    }
}

}  // namespace

std::vector<Polyline> web_cracks(const CrackSite& site, const CrackStyle& style, Random& random) {
    const std::vector<Polyline> radials = spokes(site, style, random);
    std::vector<Polyline> cracks = with_branches(radials, site.box, style, random);
    for (double ring = std::max(kMinRadius, kFirstRing * site.reach());
         ring < kLastRing * site.reach(); ring *= kRingGrowth) {
        for (std::size_t i = 0; i < radials.size(); ++i) {
            const double radius = ring * random.between(0.8, 1.25);
            const Vec2 from = point_at_radius(radials[i], radius);
            const Vec2 to = point_at_radius(radials[(i + 1) % radials.size()],
                                            radius * random.between(0.88, 1.14));
            if (random.between(0, 1) >= kMissingShare) {
                add_ring_part(centre_of(site.strike), from, to, style, random, cracks);
            }
        }
    }
    return cracks;
}

}  // namespace shatterbox
