#pragma once

#include <span>

#include "sim/stage.hpp"

namespace shatterbox {

/// Where a pinned piece is held, in its image.
struct Fixing {
    RunMask held;             ///< By bolts or by a frame. These pixels cannot move.
    std::vector<Vec2> seats;  ///< Failing that, the brackets or hooks that bear it.
    bool hangs = false;

    /// Whether a slab of the piece is still held. `slabs` are all of them.
    [[nodiscard]] bool holds(const Shape& slab, std::span<const Shape> slabs) const;
};

/// Whether it is, or is left of, a pinned object that is still where it was put.
bool is_in_its_mount(const Piece& piece, const Object& object);

/// It is empty for a piece that is not pinned.
Fixing fixing_of(const Stage& stage, const Piece& piece);

}  // namespace shatterbox
