#pragma once

#include "geometry/view.hpp"
#include "levels/referee.hpp"

namespace shatterbox {

/// The goal and how it stands, along the top from `corner`. Returns its bottom edge.
float draw_goal_bar(const Referee& referee, Vec2 corner);

void draw_labels(const std::vector<Label>& labels, const View& view);

}  // namespace shatterbox
