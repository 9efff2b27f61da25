#pragma once

#include "geometry/view.hpp"
#include "levels/referee.hpp"

namespace shatterbox {

/// The goal and how it stands, along the top from `corner`. Returns its bottom edge.
float draw_goal_bar(const Referee& referee, Vec2 corner);

/// Words in the world: on what is to be kept or broken, on the lines, and on the parts of a cut.
void draw_goal_labels(const Goal& goal, const Stage& stage, const View& view);

}  // namespace shatterbox
