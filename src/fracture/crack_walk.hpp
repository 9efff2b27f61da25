#pragma once

#include "fracture/pattern.hpp"

namespace shatterbox {

/// A crack from `start` until it leaves `box`, which turns by up to the bend after each segment.
Polyline walk_crack(Vec2 start, double heading, const PixelBox& box, const CrackStyle& style,
                    Random random);

Polyline crack_of_length(Vec2 start, double heading, double length, const CrackStyle& style,
                         Random random);

/// A crack with fixed ends, as crooked between them as the bend allows.
Polyline crack_between(Vec2 from, Vec2 to, const CrackStyle& style, Random& random);

/// The cracks, followed by those that fork from them.
std::vector<Polyline> with_branches(std::vector<Polyline> cracks, const PixelBox& box,
                                    const CrackStyle& style, Random& random);

}  // namespace shatterbox
