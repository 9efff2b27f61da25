#pragma once

#include <span>
#include <vector>

#include "sim/piece.hpp"

namespace shatterbox {

/// A stage's pieces in drawing order, which is by object. Changing one object costs nothing for the
/// others: its pieces leave gaps, which close together when the whole list is next read.
class PieceList {
public:
    [[nodiscard]] std::size_t size() const { return pieces_.size() - gaps_; }

    /// These close the gaps, so two threads may share a list only once it has been read.
    [[nodiscard]] std::vector<Piece>& all();
    [[nodiscard]] const std::vector<Piece>& all() const;

    /// The object's pieces.
    [[nodiscard]] std::span<Piece> of(int object);
    void erase_of(int object);
    /// Adds the only piece of its object.
    void add(Piece piece);

private:
    void close_gaps() const;

    /// A gap is a piece that has its object, but no shape. It follows that object's real pieces.
    mutable std::vector<Piece> pieces_;
    mutable std::size_t gaps_ = 0;
};

}  // namespace shatterbox
