#pragma once

#include "levels/goal.hpp"

namespace shatterbox {

GoalKind below_goal();
GoalKind bin_goal();
GoalKind break_goal();
GoalKind cut_goal();
GoalKind chain_goal();

}  // namespace shatterbox
