#pragma once

#include <span>

#include "fracture/refinement.hpp"
#include "sim/spray.hpp"
#include "sim/stage.hpp"

namespace shatterbox {

/// The plain outward push of a strike, in metres a second.
struct Burst {
    double speed = 0;
    double spread = 0;            ///< As a pattern's `burst_spread`.
    double typical_distance = 1;  ///< Metres.

    /// `offset` is from the strike, in metres.
    [[nodiscard]] Vec2 at(Vec2 offset) const {
        return glm::mix(unit_or_zero(offset), offset / typical_distance, spread) * speed;
    }
};

/// For a strike on that pixel of `parent`.
Burst burst_of(const Stage& stage, const Piece& parent, Pixel strike, const Settings& settings);

/// Plans how and when each shard of a strike on `parent` lets go. They come with the plain burst
/// added, and stay as they are unless `settings` ask for spin, tumbling, a push or stages.
void plan_releases(const Stage& stage, const Piece& parent, Pixel strike, const Settings& settings,
                   std::span<Piece> shards);

/// What the releases of all the shards of one strike go by.
struct Launch {
    Vec2 strike{};           ///< In the image.
    double reach = 1;        ///< Pixels.
    double median_size = 0;  ///< Metres.
    Range distances{};       ///< Pixels, from the strike to the shards' centres.
    bool is_still = false;
    /// Shards that are no steadier than the first figure tumble. Those no steadier than the second
    /// also have no body while they wait.
    double steadiest_tumbler = 0;
    double steadiest_light = 0;
    Spray spray{};
};

/// From the strike until a shard lets go whose centre is `distance` pixels from it.
int release_ticks(const Launch& launch, double distance, const Settings& settings);

/// For a coarse strike. It goes by the shards that `regions` are likely to be cracked into.
Launch forecast_launch(const Stage& stage, const Piece& parent, Pixel strike,
                       const Settings& settings, std::span<Piece> regions,
                       std::span<const Refinement> refinements);

/// Whether the shards hold together for so long that letting go has a sound of its own.
bool has_noticeable_wait(const Settings& settings);

/// A region only waits, and is given no push.
Release release_of_region(const Launch& launch, int ticks);

/// As plan_releases, for the shards of one region, which have waited for as long as it has.
void plan_late_releases(const Stage& stage, const Piece& region, const Launch& launch,
                        const Settings& settings, std::span<Piece> shards);

/// Whether an earlier strike has cracked it out, and it has yet to let go.
bool is_waiting_shard(const Piece& piece);

/// For a break that cannot wait, such as that of a collision.
Settings without_stages(const Settings& settings);

/// Whether the room is large enough for it to turn in.
bool fits_out_of_plane(const Stage& stage, const Piece& piece);

}  // namespace shatterbox
