#pragma once

#include "image/image.hpp"

namespace shatterbox {

/// From premultiplied. Light that was added to nothing gets the alpha that shows it.
void straighten_alpha(Image& image);

/// Gives the clear pixels around what is visible its colour. Linear filtering, or a codec that
/// keeps colour at half size, would otherwise mix their black into the edges.
void bleed_colours(Image& image);

/// Takes the colour from each pixel that is clear, or too faint to see and no part of a visible
/// edge. Those below `kept_alpha` become wholly clear. Says whether that changed any pixel's alpha.
bool clear_unseen(Image& image, int kept_alpha);

}  // namespace shatterbox
