#include "audio/plate_modes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace shatterbox {
namespace {

constexpr double kPoissonRatio = 0.25;
/// Counts of the lines that keep still across one side. The higher ones thin out evenly in pitch.
constexpr auto kNodeCounts = std::to_array({0, 1, 2, 3, 4, 5, 7, 9, 12, 16, 21, 28, 37, 49});

/// The factors of Warburton's formula (1954) for one side with two free ends.
struct SideFactors {
    double bending = 0;
    double coupling = 0;
    double twisting = 0;
};

SideFactors factors_for(int nodes) {
    constexpr auto kFirst =
        std::to_array<SideFactors>({{0, 0, 0}, {0, 0, 12 / (kPi * kPi)}, {1.506, 1.248, 5.017}});
    if (nodes < std::ssize(kFirst)) {
        return kFirst[nodes];
    }
    const double waves = nodes - 0.5;
    return {waves, waves * (waves - 2 / kPi), waves * (waves + 6 / kPi)};
}

/// In proportion to the frequency.
double stiffness_of(Vec2 sides, int along, int across) {
    const SideFactors x = factors_for(along);
    const SideFactors y = factors_for(across);
    const Vec2 squares = sides * sides;
    const Vec2 bending = Vec2(x.bending * x.bending, y.bending * y.bending) / squares;
    const double crossed =
        std::lerp(x.twisting * y.twisting, x.coupling * y.coupling, kPoissonRatio);
    return std::sqrt(length_squared(bending) + 2 * crossed / (squares.x * squares.y));
}

}  // namespace

std::vector<double> plate_modes(Vec2 sides, double pitch, Range band) {
    const double scale = pitch / stiffness_of(Vec2(1), 1, 1);
    std::vector<double> modes;
    for (const int across : kNodeCounts) {
        for (const int along : kNodeCounts) {
            const double hertz = scale * stiffness_of(sides, along, across);
            if (hertz > band.max) {
                break;
            }
            if (hertz > 0 && hertz >= band.min) {
                modes.push_back(hertz);
            }
        }
    }
    std::ranges::sort(modes);
    return modes;
}

}  // namespace shatterbox
