#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "fracture/random.hpp"
#include "fracture/run_mask.hpp"
#include "geometry/polygon.hpp"

namespace shatterbox {

struct CrackStyle {
    int count = 5;
    double bend = 0;      ///< Radians: the largest turn between two segments.
    double segment = 20;  ///< Pixels between turns.
    double branch = 0;    ///< From 0 to 1: how readily a crack forks.
};

/// A range of directions, in radians.
struct Sector {
    double middle = 0;
    double width = 0;
};

struct CrackSite {
    Pixel strike{};
    PixelBox box;                 ///< Around the piece. Cracks run on across its gaps.
    std::optional<Sector> aim{};  ///< Where the material lies, if it is all to one side.
    double grain = 0;             ///< Radians.

    /// From the strike to the box's farthest corner.
    [[nodiscard]] double reach() const {
        return glm::length(
            glm::max(centre_of(strike) - Vec2(box.min), Vec2(box.max) - centre_of(strike)));
    }
};

/// Lines to draw into the crack mask.
using CrackPattern = std::vector<Polyline> (*)(const CrackSite&, const CrackStyle&, Random&);

/// What shards tend toward as they are cracked further.
struct ShardForm {
    double slenderness = 2;      ///< Length over width.
    bool follows_grain = false;  ///< Otherwise they point at the strike.
};

struct NamedPattern {
    std::string_view name;
    CrackPattern cracks;
    /// How far the burst grows with distance from the strike. Wedges part at one speed, but shards
    /// that lie one behind another part only if the outer ones are faster.
    double burst_spread;
    ShardForm shard_form{};
};

std::span<const NamedPattern> patterns();

/// By its place in that table.
const NamedPattern& pattern_at(int index);

}  // namespace shatterbox
