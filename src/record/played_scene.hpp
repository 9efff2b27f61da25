#pragma once

#include <vector>

#include "record/take.hpp"
#include "scene/optics.hpp"

namespace shatterbox {

// A take's scene holds the user's pictures, so that they are framed and aimed at. What is played
// leaves out those that do not break. With the shot's `pane` or `fill`, one sheet that fills the
// frame breaks in place of the rest.

/// Whether the shot asks for a pane, and the scene is layers, or one picture that is not clear.
bool has_pane(const Take& take);
/// The same for a fill. A pane outranks it.
bool has_fill(const Take& take);

/// A rough sheet is small and blank. It is quick to make, and is struck as the real one would be.
enum class SheetDetail : std::uint8_t { Full, Rough };

Scene scene_as_played(const Take& take, SheetDetail detail = SheetDetail::Full);

/// The pictures that are seen and not played.
std::vector<Backing> backings_of(const Take& take);

/// Whether what breaks hides all that is behind it, until it does.
bool covers_frame(const Take& take);

}  // namespace shatterbox
