#pragma once

#include "image/image.hpp"
#include "stress/stress_field.hpp"

namespace shatterbox {

/// The colour of a stress that is this share of what breaks it.
Rgba stress_colour(double share);

/// A smooth picture of a field, with straight alpha. It reaches past the piece's outline.
struct StressMap {
    Image image;
    Affine to_image;  ///< From the pixels of the piece's picture to shares of this one's size.
};

/// The middle of each cell has that cell's own colour, so that no peak is smoothed away.
StressMap stress_map_of(const StressField& field);

}  // namespace shatterbox
