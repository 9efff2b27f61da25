#pragma once

#include <array>
#include <memory>
#include <optional>

#include "frame/placed.hpp"
#include "physics/body.hpp"
#include "sim/strain.hpp"

namespace shatterbox {

/// A strike that is still to be made.
struct OwedStrike {
    std::optional<Pixel> pixel;  ///< With none, the solid pixel nearest the centroid.
    int generations = 1;
    Settings settings;
    double force = 0;  ///< Metres a second, for the sound and the shake.
};

/// Which Play a piece is part of, and which front eats into it. 0 is none.
struct CrumbleTag {
    int crumbling = 0;
    int front = 0;
};

struct Unfinished;

/// Metres a second, for the sound and the shake as shards that have waited let go.
constexpr double kReleaseForce = 8;

/// What a break has in store for a shard.
struct Release {
    int ticks = 0;  ///< From the strike.
    int waited = 0;
    Vec3 velocity{};  ///< Added to what it has, as is the next.
    Vec3 spin{};
    bool leaves_plane = false;
    bool is_driven = false;    ///< As a plate may be.
    bool keeps_still = false;  ///< Until then. One that was moving flies on with its neighbours.
    bool needs_body = true;    ///< Until then.
    bool is_heard = false;
    Vec2 strike{};  ///< In the image.
    /// For a region of a coarse strike, which is cracked into its shards before it lets go.
    std::shared_ptr<const Unfinished> unfinished{};
};

/// What breaks have added to a shard's motion, as seen in its image.
struct Kick {
    Vec2 velocity{};  ///< Pixels a second.
    double spin = 0;  ///< Radians a second, from x toward y.
};

/// Whether a piece in the plane has kept its place for long enough to bear plates.
struct Stillness {
    static constexpr int kTicks = 20;  ///< This is longer than a thrown piece hangs in the air.

    std::array<Vec2, 2> corners{};  ///< Of its box, where it last moved to.
    int ticks_to_go = 0;
};

/// A whole object or a shard. In the plane it has a body.
struct Piece : Placed {
    int id = 0;
    int depth = 0;  ///< The number of strikes that it took to make this piece.
    int birth_tick = 0;
    int release_tick = 0;  ///< When it let go of its neighbours.
    bool pinned = false;
    bool awake = false;
    BodyId body{};
    std::shared_ptr<const Lineage> lineage{};
    std::shared_ptr<const OwedStrike> owed{};
    CrumbleTag crumble{};
    Boxed<Release> release{};
    Kick kick{};
    Stillness stillness{};
    Boxed<Strain> strain{};
    /// It was placed at rest, and has neither come to rest nor been pushed since.
    bool is_settling = false;
    bool is_held = false;  ///< It owns a pixel that a joint holds, or once held.

    /// While the joint `bears`, it stays in the plane, with a body.
    void hold(bool bears) {
        is_held = true;
        if (release && bears) {
            release->leaves_plane = false;
            release->needs_body = true;
        }
    }

    [[nodiscard]] bool is_whole() const { return !lineage; }
    [[nodiscard]] bool keeps_still() const { return release && release->keeps_still; }
    [[nodiscard]] bool is_fixed() const { return pinned || keeps_still(); }
};

/// What has left the simulation and is fading from view. It touches nothing.
struct Dust : Placed {
    static constexpr int kLifeTicks = 30;

    bool falls = true;
    int age = 0;

    [[nodiscard]] double opacity() const { return 1 - static_cast<double>(age) / kLifeTicks; }
};

}  // namespace shatterbox
