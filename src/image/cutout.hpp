#pragma once

#include <optional>
#include "geometry/work_budget.hpp"
#include "image/image.hpp"

namespace shatterbox {

/// The picture with the flat background around it made transparent, and its soft edges freed of
/// that colour. The same colour inside the picture stays, unless its `holes` are cut too. Nothing
/// if its border is not mostly of one opaque colour (`key`, if given), or if nothing else is in it.
std::optional<Image> cut_out(const Image& image, bool holes = false, std::optional<Rgba> key = {},
                             WorkMeter meter = {});

/// Clears just that colour, everywhere. False if no pixel has it.
bool clear_colour(Image& image, Rgba colour);

}  // namespace shatterbox
