#include "stress/strength.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "fracture/crack_lines.hpp"

namespace shatterbox {
namespace {

constexpr double kSafetyFactor = 2;
/// From one square to the next, the stress along one branch keeps at least this share.
constexpr float kGentleFall = 0.78F;

constexpr double kLossInBruise = 0.7;
constexpr double kBruiseCore = 0.7;  ///< Of its radius. Beyond that it fades.
constexpr float kKeptOnShallowCrack = 0.75F;
/// The stress at the tip of a crack is greater than a coarse grid can show.
constexpr float kKeptAtTip = 0.33F;

}  // namespace

template <class Visit>
void Proof::for_each_around(int square, Visit visit) const {
    const Pixel place(square % size_.x, square / size_.x);
    for (int y = std::max(0, place.y - 1); y <= std::min(size_.y - 1, place.y + 1); ++y) {
        for (int x = std::max(0, place.x - 1); x <= std::min(size_.x - 1, place.x + 1); ++x) {
            visit(y * size_.x + x);
        }
    }
}

Proof::Proof(const StressField& field, double own_share) : side_(field.grid->side()) {
    const std::span<const Cell> cells = field.grid->cells();
    origin_ = field.grid->corner_of(cells[0]) - Vec2(cells[0].square) * side_;
    for (const Cell& cell : cells) {
        size_ = glm::max(size_, cell.square + 1);
    }
    strengths_.resize(static_cast<std::size_t>(size_.x) * size_.y);
    // It reaches a square further, since what is left of the picture will have another grid.
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const auto needed = static_cast<float>(field.cells[i].worst() * own_share * kSafetyFactor);
        for_each_around(cells[i].square.y * size_.x + cells[i].square.x, [&](int square) {
            strengths_[square] = std::max(strengths_[square], needed);
        });
    }
    even_out();
}

void Proof::even_out() {
    const std::vector<float> needed = strengths_;
    std::vector<int> order;
    for (int square = 0; square < std::ssize(needed); ++square) {
        if (needed[square] > 0) {
            order.push_back(square);
        }
    }
    std::ranges::stable_sort(order, std::greater(), [&](int square) { return needed[square]; });
    for (const int square : order) {
        for_each_around(square, [&](int other) {
            if (needed[other] >= needed[square] && needed[square] > kGentleFall * needed[other]) {
                strengths_[square] = std::max(strengths_[square], strengths_[other]);
            }
        });
    }
}

double Proof::strength_at(Vec2 point) const {
    const Pixel square = glm::clamp(pixel_at((point - origin_) / side_), Pixel(0), size_ - 1);
    return strengths_[square.y * size_.x + square.x];
}

std::vector<float> soundness_of(const CellGrid& grid, const RunMask& solid, const Damage& damage) {
    std::vector<float> soundness(grid.cells().size(), 1);
    for (const Bruise& bruise : damage.bruises) {  // It does not cross a gap to another branch.
        for (const int near : grid.patch_around(bruise.centre, bruise.radius)) {
            const double distance =
                glm::distance(grid.cells()[near].centroid, bruise.centre) / bruise.radius;
            const double depth = bruise.depth * (1 - glm::smoothstep(kBruiseCore, 1.0, distance));
            soundness[near] =
                std::min(soundness[near], static_cast<float>(1 - kLossInBruise * depth));
        }
    }
    std::vector<bool> is_cracked(soundness.size());
    for (const Crack& crack : damage.cracks) {
        const double length = crack.is_through ? 0 : length_of(crack.path);
        for (int step = 1; step * grid.side() < length; ++step) {
            is_cracked[grid.nearest(stretch_of(crack.path, 0, 1.0 * step * grid.side()).back())] =
                true;
        }
    }
    std::vector<bool> is_at_tip(soundness.size());
    for (const Tip& tip : tips_of(damage, solid)) {
        for (const int near : grid.patch_around(tip.path.back(), grid.side())) {
            is_at_tip[near] = true;
        }
    }
    for (std::size_t i = 0; i < soundness.size(); ++i) {
        soundness[i] *= (is_cracked[i] ? kKeptOnShallowCrack : 1) * (is_at_tip[i] ? kKeptAtTip : 1);
    }
    return soundness;
}

}  // namespace shatterbox
