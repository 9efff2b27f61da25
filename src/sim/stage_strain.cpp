// A stage keeps each piece's damage, and what is known of its stress, in step.

#include <algorithm>
#include <utility>

#include "sim/stage.hpp"

namespace shatterbox {

void Stage::strain_anew() {
    stirred_at_ = tick_;
    for (Piece& piece : contents_.pieces.all()) {
        if (piece.strain) {
            piece.strain->was_awake = true;
        }
    }
}

void Stage::set_damage(std::size_t index, std::shared_ptr<const Damage> damage) {
    Piece& piece = contents_.pieces.all()[index];
    piece.damage = std::move(damage);
    ++contents_.crackings;
    stirred_at_ = tick_;
    // The piece is looked at again once its cracks have run.
    strained_at_ = std::max(strained_at_, piece.damage ? static_cast<int>(piece.damage->end()) : 0);
    if (piece.strain) {
        piece.strain->was_awake = true;
        piece.strain->strength = 0;
    }
}

Strain& Stage::strain_of(std::size_t index) {
    Boxed<Strain>& strain = contents_.pieces.all()[index].strain;
    if (!strain) {
        strain = Strain();
    }
    return *strain;
}

}  // namespace shatterbox
