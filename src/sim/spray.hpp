#pragma once

#include "fracture/random.hpp"
#include "sim/piece.hpp"

namespace shatterbox {

/// A shard, as the strike that throws it sees it.
struct Thrown {
    Vec3 burst{};  ///< The plain outward one, in the parent's own plane.
    /// The median shard's size over its own.
    double smallness = 1;
    /// Its distance from the strike, as a share of the farthest shard's.
    double remoteness = 0;
    double least_remoteness = 0;  ///< Of any shard of the strike.
    bool tumbles = false;
    Vec2 position{};
};

/// How one strike throws its shards: the speed and the spin of each.
class Spray {
public:
    Spray() = default;
    /// `random` decides toward which sides the burst is stronger.
    Spray(const Settings& settings, Vec2 arena, Random random);

    /// A release that is due at once.
    [[nodiscard]] Release release_of(const Thrown& shard, Random& random) const;

private:
    [[nodiscard]] double lopsidedness(Vec3 outward) const;
    [[nodiscard]] Vec3 push_on(const Thrown& shard, double vigour, Random& random) const;

    double burst_ = 0;  ///< Metres a second, as are the next two.
    double lift_ = 0;
    Vec3 push_{};
    double spin_ = 0;  ///< Radians a second.
    bool is_lively_ = false;
    double away_share_ = 0;  ///< Of the tumblers, those that start away from the viewer.
    double lean_ = 0;        ///< Radians: the direction of the strongest side.
    double jets_ = 0;        ///< Radians: where the jets lie.
    Vec3 eye_{0, 0, 1};
    Vec2 middle_{};  ///< Of the arena.
};

/// Whether shards differ in speed and spin. Otherwise the burst is the classic, even one.
bool is_lively(const Settings& settings);

Vec3 push_of(const Settings& settings);
Settings without_push(const Settings& settings);
/// For a break by something that moved at `velocity`. A classic burst takes no push from that.
Settings pushed_by(Vec2 velocity, const Settings& settings);

}  // namespace shatterbox
