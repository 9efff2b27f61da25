#pragma once

#include "levels/goal.hpp"

namespace shatterbox {

GoalKind below_goal();
GoalKind bin_goal();
GoalKind break_goal();
GoalKind cut_goal();
GoalKind chain_goal();

inline PieceMark mark_while_whole(const Goal& /*goal*/, const Stage& /*stage*/,
                                  const Piece& piece) {
    return piece.is_whole() ? PieceMark{kMarkColour} : PieceMark();
}

}  // namespace shatterbox
