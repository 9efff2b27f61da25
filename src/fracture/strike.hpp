#pragma once

#include <cstdint>
#include <limits>

#include "fracture/crack_map.hpp"
#include "fracture/damage.hpp"
#include "fracture/radial.hpp"
#include "fracture/refinement.hpp"

namespace shatterbox {

struct StrikeSettings {
    CrackStyle cracks;
    double min_area = 20;  ///< Pixels.
    std::uint64_t seed = 1;
    CrackPattern pattern = radial_cracks;
    double grain = 0;  ///< Radians in the image: the direction in which wood would split.
    ShardForm shard_form{};
    int shards = 0;  ///< How many to make in all. At 0, those of the pattern, and `chips` more.
    int chips = 0;
    /// For a preview that must be quick: the finest cracks, beyond this many shards, are left out.
    int most_shards = std::numeric_limits<int>::max();
    /// A strike of very many shards then stops at its coarse regions, and gives their refinements.
    bool stays_coarse = false;
    /// Over a picture of that size. It takes the place of all other cracks, unless it parts
    /// nothing.
    const CrackMap* map = nullptr;
    Pixel picture_size{};
    /// The piece parts along these too. New cracks stop at them, and their free ends run on.
    std::vector<Polyline> old_cracks{};
    WorkMeter meter{};
};

struct Strike {
    std::vector<Polyline> cracks;
    Partition partition;
    /// The first so many shards are not knocked out, but are what is left of the piece.
    int slabs = 0;
    Damage damage{};           ///< What stays in those.
    bool only_cracks = false;  ///< The piece stays as it is, with the damage, and has no partition.
    /// If it has stayed coarse, there is one for each shard that is not a slab.
    std::vector<Refinement> refinements{};
};

/// Neighbouring pixels share a generator, so a preview slides with the cursor and doesn't flicker.
Random generator_for(const RunMask& solid, Pixel pixel, std::uint64_t seed);

/// The lines of the settings' pattern, paid for.
std::vector<Polyline> pattern_cracks(const CrackSite& site, const CrackStyle& style,
                                     const StrikeSettings& settings, Random& random);
/// Pays for finding where a strike's cracks, and the old ones as they run on, meet the old ones.
void pay_for_meetings(std::span<const Polyline> old_cracks, const StrikeSettings& settings);

/// Cracks `solid` from `pixel`, which must be one of its own. The island that holds the pixel
/// always splits if it has room for two shards, and otherwise turns to dust. The result depends on
/// the arguments alone, so a preview is exact and uses nothing up.
Strike strike(const RunMask& solid, Pixel pixel, const StrikeSettings& settings);

}  // namespace shatterbox
