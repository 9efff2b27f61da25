#include "fracture/cells.hpp"

#include <algorithm>
#include <numbers>

#include "fracture/crack_walk.hpp"

namespace shatterbox {
namespace {

constexpr int kCellsPerCrack = 4;
/// A site's distance from the strike goes as this power of its number. At 0.5 they would be even.
constexpr double kCrowding = 1.15;
constexpr double kGoldenAngle = 2 * kPi / (std::numbers::phi * std::numbers::phi);
constexpr int kTriesPerSite = 8;

std::vector<Vec2> scatter_sites(const CrackSite& site, int count, Random& random) {
    std::vector<Vec2> sites;
    double angle = random.between(0, 2 * kPi);
    for (int i = 0; i < count; ++i) {
        double radius =
            0.8 * site.reach() * std::pow((i + random.between(0.3, 1)) / count, kCrowding);
        Vec2 point{};
        for (int tries = 0; tries < kTriesPerSite; ++tries) {
            angle += kGoldenAngle + random.between(-0.4, 0.4);
            point = centre_of(site.strike) + direction(angle) * radius;
            if (site.box.contains(pixel_at(point))) {
                break;
            }
            radius *= 0.95;
        }
        sites.push_back(point);
    }
    return sites;
}

/// The part of the line midway between two sites that no other site is nearer to.
std::optional<std::pair<Vec2, Vec2>> shared_border(const std::vector<Vec2>& sites, std::size_t a,
                                                   std::size_t b, double reach) {
    const Vec2 middle = (sites[a] + sites[b]) / 2.0;
    const Vec2 along = perpendicular(unit_or_zero(sites[b] - sites[a]));
    double low = -reach;
    double high = reach;
    for (std::size_t other = 0; other < sites.size() && low < high; ++other) {
        const Vec2 toward = sites[other] - sites[a];
        const double rate = glm::dot(along, toward);
        const double room = glm::dot((sites[other] + sites[a]) / 2.0 - middle, toward);
        if (other == a || other == b) {
            continue;
        }
        if (rate > 0) {
            high = std::min(high, room / rate);
        } else if (rate < 0) {
            low = std::max(low, room / rate);
        } else if (room < 0) {
            return std::nullopt;
        }
    }
    return low < high ? std::optional(std::pair(middle + along * low, middle + along * high))
                      : std::nullopt;
}

}  // namespace

std::vector<Polyline> cell_cracks(const CrackSite& site, const CrackStyle& style, Random& random) {
    const std::vector<Vec2> sites = scatter_sites(site, kCellsPerCrack * style.count, random);
    std::vector<Polyline> cracks;
    for (std::size_t a = 0; a < sites.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (const auto border = shared_border(sites, a, b, 2 * site.reach())) {
                cracks.push_back(crack_between(border->first, border->second, style, random));
            }
        }
    }
    // There are many borders, and a branch crosses several cells.
    CrackStyle sparing = style;
    sparing.branch /= 3 * kCellsPerCrack;
    return with_branches(std::move(cracks), site.box, sparing, random);
}

}  // namespace shatterbox
