#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "frame/placed.hpp"
#include "scene/material.hpp"
#include "scene/sprite.hpp"

namespace shatterbox {

/// How one shard of a break sets out. Dust follows it.
struct Departure {
    std::shared_ptr<const Shape> shape;
    Vec3 velocity{};
    int wait = 0;  ///< Ticks.
};

/// Something to be seen. Events never affect the simulation.
struct Event {
    /// A Release follows a Break whose shards have held together for a noticeable time. A Crack
    /// parts nothing.
    enum class Kind : std::uint8_t { Break, Release, Crack, Landing, Blast, Rewind };

    Kind kind = Kind::Landing;
    int tick = 0;
    Vec2 position{};
    const Material* material = nullptr;
    double size = 0;   ///< Metres across.
    double force = 0;  ///< Metres a second.

    bool is_solid = false;  ///< Its shards have thickness.

    // Of a break or a crack. A Landing, which may also be a collision, has the first two.
    Placed broken{};
    std::shared_ptr<const Sprite> sprite{};
    std::shared_ptr<const Lineage> lineage{};  ///< None if it left only dust.
    bool was_whole = false;
    std::vector<Departure> departures{};  ///< Of an even sample of the shards.
};

}  // namespace shatterbox
