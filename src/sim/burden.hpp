#pragma once

#include "sim/fixing.hpp"

namespace shatterbox {

/// All that steadily presses on a piece, in newtons, in its image.
struct Burden {
    Loading loading;
    double own_share = 1;  ///< Of it all, how much is the piece's own weight.
    double total = 0;      ///< Of the sizes of all its forces.

    /// Another body that it presses on.
    struct Squeeze {
        BodyId body{};
        double force = 0;
    };
    std::vector<Squeeze> squeezes{};
};

/// From a direction in the world to the same one in the piece's image.
Vec2 in_image(const Piece& piece, Vec2 way);

Burden burden_on(const Stage& stage, const Piece& piece, const Fixing& fixing);

/// Its own weight alone, as if it stood on a floor unless it is pinned.
Loading own_weight_on(const Stage& stage, const Piece& piece, const Fixing& fixing);

/// What is firm behind the piece, and so would take a blow that goes that way in the world.
std::vector<Bearing> backing_of(const Stage& stage, const Piece& piece, const Fixing& fixing,
                                Vec2 way, BodyId hammer);

/// Whether the two would strain a piece alike, if points within `slack` pixels are the same.
bool are_alike(const Loading& a, const Loading& b, double slack);

}  // namespace shatterbox
