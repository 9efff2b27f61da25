#include "fracture/radial.hpp"

#include <algorithm>
#include <array>

#include "fracture/crack_walk.hpp"

namespace shatterbox {
namespace {

/// The least angle between neighbours, as a share of even spacing. At least 1/4, which is
/// pi / (2 x count) on a full circle.
constexpr double kMinGapShare = 0.4;

constexpr int kProbeDirections = 48;
constexpr double kProbeAngle = 2 * kPi / kProbeDirections;
constexpr int kProbesPerDirection = 8;
/// Of the piece's width: material nearer than this is too little to aim a crack at.
constexpr double kNearShare = 0.08;
/// A strike is near an edge when a third of the directions find no material.
constexpr int kMinEmptyDirections = kProbeDirections / 3;

bool has_material(const RunMask& solid, Vec2 start, Vec2 heading, double near) {
    double distance = near;
    for (int probe = 0; probe < kProbesPerDirection; ++probe) {
        if (contains(solid, pixel_at(start + heading * distance))) {
            return true;
        }
        distance *= 1.5;
    }
    return false;
}

/// One direction in each of `count` equal slices of the sector.
std::vector<double> spread_over(Sector sector, int count, double min_gap, Random& random) {
    const double slice = sector.width / count;
    const double play = std::max(0.0, slice - std::max(min_gap, kMinGapShare * slice)) / 2;
    std::vector<double> headings;
    headings.reserve(count + 1);
    for (int i = 0; i < count; ++i) {
        headings.push_back(sector.middle - sector.width / 2 + (i + 0.5) * slice +
                           random.between(-play, play));
    }
    return headings;
}

std::vector<double> first_headings(int count, std::optional<Sector> aim, Random& random) {
    const double min_gap = kPi / (2 * count);
    if (!aim) {
        const double start = random.between(0, 2 * kPi);
        return count == 1 ? std::vector{start, start + kPi}
                          : spread_over({start, 2 * kPi}, count, min_gap, random);
    }
    std::vector<double> headings = spread_over(*aim, std::max(1, count - 1), min_gap, random);
    headings.push_back((count == 1 ? headings[0] : aim->middle) + kPi);
    return headings;
}

}  // namespace

std::optional<Sector> material_sector(const RunMask& solid, Pixel strike) {
    const double near = std::max(1.5, kNearShare * std::sqrt(static_cast<double>(area_of(solid))));
    std::array<bool, kProbeDirections> found{};
    for (int i = 0; i < kProbeDirections; ++i) {
        found[i] = has_material(solid, centre_of(strike), direction(i * kProbeAngle), near);
    }
    int longest = 0;  // The longest arc of empty directions, and the index just past it.
    int longest_end = 0;
    for (int i = 0, length = 0; i < 2 * kProbeDirections; ++i) {
        length = found[i % kProbeDirections] ? 0 : length + 1;
        if (length > longest) {
            longest = length;
            longest_end = i + 1;
        }
    }
    if (longest < kMinEmptyDirections || longest >= kProbeDirections) {
        return std::nullopt;
    }
    const int filled = kProbeDirections - longest;
    if (!found[(longest_end + filled / 2) % kProbeDirections]) {
        return std::nullopt;  // The middle of a bar: cracks should cross it, to both sides.
    }
    return Sector{(longest_end + (filled - 1) / 2.0) * kProbeAngle,
                  std::max(kPi / 2, filled * kProbeAngle)};
}

std::vector<Polyline> spokes(const CrackSite& site, const CrackStyle& style, Random& random) {
    std::vector<Polyline> paths;
    for (const double heading : first_headings(style.count, site.aim, random)) {
        paths.push_back(
            walk_crack(centre_of(site.strike), heading, site.box, style, random.fork()));
    }
    return paths;
}

std::vector<Polyline> radial_cracks(const CrackSite& site, const CrackStyle& style,
                                    Random& random) {
    return with_branches(spokes(site, style, random), site.box, style, random);
}

}  // namespace shatterbox
