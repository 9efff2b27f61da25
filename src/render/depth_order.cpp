#include "render/depth_order.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "geometry/buckets.hpp"

namespace shatterbox {
namespace {

/// Only so many of the largest are compared, and only so many pairs. The rest are so small that
/// their middles tell their order.
constexpr std::size_t kMostCompared = 1500;
constexpr std::size_t kMostPairs = 40'000;

/// 1 if it is wholly on the eye's side of the other, -1 if it is wholly behind it, and otherwise 0.
int side_of(const Facet& facet, const Facet& other) {
    double least = std::numeric_limits<double>::infinity();
    double most = -least;
    for (const Vec3 corner : facet.corners) {
        const double height = glm::dot(corner - other.middle, other.normal);
        least = std::min(least, height);
        most = std::max(most, height);
    }
    return int{least > -other.slack} - int{most < other.slack};
}

bool covers(const Facet& a, const Facet& b) {
    int side = side_of(a, b);
    side = side != 0 ? side : -side_of(b, a);
    return side != 0 ? side > 0 : a.distance < b.distance;
}

/// Each has one that covers another, and that other.
std::vector<std::pair<int, std::size_t>> coverings(std::span<const Facet> facets,
                                                   std::vector<std::size_t> compared) {
    if (compared.size() > kMostCompared) {
        std::ranges::nth_element(
            compared, compared.begin() + kMostCompared, {},
            [&](std::size_t i) { return -length_squared(facets[i].seen.size()); });
        compared.resize(kMostCompared);
    }
    std::ranges::sort(compared, {}, [&](std::size_t i) { return facets[i].seen.min.x; });
    std::vector<std::pair<int, std::size_t>> pairs;
    for (auto first = compared.begin(); first != compared.end() && pairs.size() < kMostPairs;
         ++first) {
        const Facet& facet = facets[*first];
        for (auto second = first + 1;
             second != compared.end() && facets[*second].seen.min.x < facet.seen.max.x; ++second) {
            if (facet.seen.overlaps(facets[*second].seen)) {
                const bool is_over = covers(facet, facets[*second]);
                pairs.emplace_back(is_over ? *first : *second, is_over ? *second : *first);
            }
        }
    }
    return pairs;
}

}  // namespace

std::vector<std::size_t> back_to_front(std::span<Facet> facets) {
    std::vector<std::size_t> farthest_first(facets.size());
    std::iota(farthest_first.begin(), farthest_first.end(), 0);
    std::ranges::stable_sort(farthest_first, {},
                             [&](std::size_t i) { return -facets[i].distance; });
    const auto pairs = coverings(facets, farthest_first);
    const Buckets<std::size_t> covered(facets.size(), [&](auto add) {
        for (const auto& [over, under] : pairs) {
            add(over, under);
        }
    });
    // Each comes after all that it covers. A ring of coverings is broken where it closes.
    std::vector<std::size_t> order;
    std::vector<bool> is_met(facets.size());
    std::vector<std::pair<std::size_t, std::span<const std::size_t>>> path;
    const auto meet = [&](std::size_t index) {
        if (!is_met[index]) {
            is_met[index] = true;
            path.emplace_back(index, covered[static_cast<int>(index)]);
        }
    };
    for (const std::size_t start : farthest_first) {
        for (meet(start); !path.empty();) {
            if (auto& [index, rest] = path.back(); rest.empty()) {
                Facet& facet = facets[index];
                for (const std::size_t under : covered[static_cast<int>(index)]) {
                    facet.tier =
                        facet.keeps_tier ? facet.tier : std::max(facet.tier, facets[under].tier);
                }
                order.push_back(index);
                path.pop_back();
            } else {
                meet(std::exchange(rest, rest.subspan(1)).front());
            }
        }
    }
    return order;
}

}  // namespace shatterbox
