#include "sim/piece_list.hpp"

#include <algorithm>
#include <utility>

namespace shatterbox {
namespace {

bool is_gap(const Piece& piece) {
    return !piece.shape;
}

}  // namespace

void PieceList::close_gaps() const {
    if (gaps_ > 0) {
        std::erase_if(pieces_, is_gap);
        gaps_ = 0;
    }
}

std::vector<Piece>& PieceList::all() {
    close_gaps();
    return pieces_;
}

const std::vector<Piece>& PieceList::all() const {
    close_gaps();
    return pieces_;
}

std::span<Piece> PieceList::of(int object) {
    const auto range = std::ranges::equal_range(pieces_, object, {}, &Piece::object);
    return {range.begin(), std::ranges::find_if(range, is_gap)};
}

void PieceList::erase_of(int object) {
    for (Piece& piece : of(object)) {
        piece.shape.reset();
        ++gaps_;
    }
}

void PieceList::add(Piece piece) {
    const auto place = std::ranges::lower_bound(pieces_, piece.object, {}, &Piece::object);
    if (place != pieces_.end() && place->object == piece.object) {
        *place = std::move(piece);
        --gaps_;
    } else {
        pieces_.insert(place, std::move(piece));
    }
}

}  // namespace shatterbox
