#pragma once

#include "image/image.hpp"

namespace shatterbox {

/// From premultiplied. Light that was added to nothing gets the alpha that shows it.
void straighten_alpha(Image& image);

/// Gives the clear pixels around what is visible its colour. Linear filtering, or a codec that
/// keeps colour at half size, would otherwise mix their black into the edges.
void bleed_colours(Image& image);

}  // namespace shatterbox
