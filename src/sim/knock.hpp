#pragma once

#include "sim/blow.hpp"

namespace shatterbox {

/// One side of an impact.
struct Knock {
    const Piece* piece = nullptr;
    const Piece* other = nullptr;  ///< Null if that is not a piece.
    Blow blow{};
    /// By the rule of speed, 1 just breaks the piece. Of a structure, it only ranks the blows.
    double severity = 0;
    bool strains = false;  ///< The piece is a structure.
    bool loosens = false;  ///< It knocks a shard out of its frame.
};

/// What the impact is to `piece`, which is that `side` of it.
Knock knock_of(const Stage& stage, const Impact& impact, int side, const Piece& piece,
               const Piece* other);

/// It is zero for what cannot move.
double inverse_mass(const Stage& stage, const Piece* piece);

/// Whether the other side brought most of the speed.
bool is_struck(const Impact& impact, int side);

}  // namespace shatterbox
