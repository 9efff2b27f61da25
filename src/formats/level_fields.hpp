#pragma once

#include <functional>
#include "formats/json.hpp"
#include "levels/level.hpp"
#include "scene/scene.hpp"

namespace shatterbox {

/// The keys at the top of a scene file that make it a level.
constexpr auto kLevelKeys = std::to_array<std::string_view>(
    {"goal", "title", "tools", "par", "sliders", "zone", "solution", "clue", "editor"});

/// Reads a list of actions, in the order of their ticks.
using ActionReader = std::function<std::vector<TimedAction>(std::vector<JsonReader>)>;

/// The level that the top of a scene file describes, or null if it has no goal. `scene` must have
/// its objects. A draft's goal may be about nothing. Throws an Error that names the place and the
/// cause.
std::shared_ptr<Level> read_level(JsonReader& top, const Scene& scene, bool is_draft,
                                  const ActionReader& read_actions);

/// Adds all of the level's keys but its solution.
void write_level(const Level& level, Json& top);

}  // namespace shatterbox
