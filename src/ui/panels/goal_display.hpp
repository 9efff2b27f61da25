#pragma once

#include "geometry/view.hpp"
#include "levels/referee.hpp"

namespace shatterbox {

/// The goal and how it stands, along the top from `corner`. Returns its bottom edge.
float draw_goal_bar(const Referee& referee, Vec2 corner);

/// The same in the editor, with whether the level has been won.
float draw_draft_bar(const Level& level, Vec2 corner);
/// As a hint of where to start.
void draw_move(const Action& move, const Stage& stage, const View& view);
void draw_labels(const std::vector<Label>& labels, const View& view);

}  // namespace shatterbox
