#pragma once

#include <optional>

#include "record/take.hpp"
#include "scene/optics.hpp"

namespace shatterbox {

// With the shot's `pane`, a take's scene still holds the user's picture, so that it is framed and
// aimed at as any other. What is played has a clear sheet in its place.

constexpr int kLargestPane = 2048;  ///< Pixels.

/// Whether the shot asks for a pane, and the scene is one picture that is not itself clear.
bool has_pane(const Take& take);

/// The scene that is played. A pane fills the frame, with a pixel for each of the frame's but no
/// more than `longest_side` of them.
Scene scene_as_played(const Take& take, int longest_side = kLargestPane);

/// Nothing unless the take has a pane.
std::optional<Backing> picture_behind_pane(const Take& take);

}  // namespace shatterbox
