#pragma once

#include <optional>

#include "ui/studio/director.hpp"

namespace shatterbox {

constexpr Rgba kCameraColour{196, 160, 255, 255};

/// The camera's key that is in the frame at the playhead.
std::optional<std::size_t> camera_key_at_playhead(const Director& director);

/// Gives the camera that orbit at the playhead, or as much of it as the room allows, and returns
/// the key's index. With the first key of all comes one at the start, so that they make a move.
std::size_t set_camera_key(Director& director, const Orbit& orbit);

/// As the frame at the playhead has it.
Orbit orbit_at_playhead(const Director& director);

/// Gives its index.
std::size_t insert_key(CameraMove& camera, const CameraMove::Key& key);
void set_camera(Director& director, CameraMove camera);

}  // namespace shatterbox
