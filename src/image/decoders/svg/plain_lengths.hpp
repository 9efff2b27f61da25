#pragma once

#include "image/decoders/svg/svg.hpp"

namespace shatterbox {

/// In CSS pixels. `whole` is for a percentage, and for none.
double length_of(std::string_view text, double whole);

/// Of the size of `otherwise`, unless it has a view box.
Bounds view_box_of(const SvgElement& element, Vec2 otherwise);

/// The transform that shows an element's view box at `size`.
std::string fitting(const SvgElement& element, Vec2 size);

}  // namespace shatterbox
