#pragma once

#include <string_view>
#include <vector>

#include "geometry/space.hpp"

namespace shatterbox {

/// How a room answers a sound.
struct Acoustics {
    double seconds = 0;  ///< For a low echo to fall by 60 dB.
    double treble = 0;   ///< The share of that time that a high one takes.
    double metres = 0;   ///< Between its walls.
    double wetness = 0;  ///< The amplitude of all its echoes, against that of the sound itself.

    bool operator==(const Acoustics&) const = default;
};

/// What a scene is played in. It is painted by shaders/room_NAME.glsl, and changes only the look
/// and the sound.
struct Room {
    std::string_view name;
    Vec3 toward_lamp{};  ///< It is above the floor and in front of the plane.
    Vec3 lamp_colour{};
    Acoustics acoustics{};
    double wall_share = 1e6;  ///< Of the arena's shorter side. Above it, the back is open sky.

    [[nodiscard]] double wall_height(Vec2 arena) const {
        return wall_share * std::min(arena.x, arena.y);
    }
};

std::vector<std::string_view> room_names();

/// By the value of Setting::Room.
const Room& room_at(int index);

}  // namespace shatterbox
