#pragma once

#include "record/take.hpp"

namespace shatterbox {

/// The colour of the take's fill, which it must have. An automatic one continues the flat
/// background of the picture, or else is one that the picture stands out against.
Rgba fill_colour(const Take& take);

/// The take's pictures on that colour, as `view` shows them. Those to be revealed are left out.
Image draw_fill(const Take& take, const View& view);

}  // namespace shatterbox
