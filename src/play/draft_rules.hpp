#pragma once

#include <memory>
#include <string>

#include "levels/level.hpp"

namespace shatterbox {

// The rules of a level that is being made. Unlike a finished one's, its goal may be about nothing.

/// With a level: its own, or one in which what is fragile must break.
Scene as_draft(Scene scene);

/// `changed` with its goal and par fitted to what it now has, and without a solution that was for
/// another game than `before`'s.
Scene mended_draft(Scene changed, const Scene& before);

/// The same objects under another kind of goal, which starts where it can be seen and dragged.
Goal goal_of_kind(const GoalKind& kind, Goal goal, Vec2 arena);

enum class Role : std::uint8_t { None, Target, Keep };

Role role_of(const Goal& goal, const std::string& object);
void give_role(Goal& goal, const std::string& object, Role role);

std::shared_ptr<const Level> without_solution(Level level);

}  // namespace shatterbox
