#pragma once

#include <optional>

#include "record/take.hpp"

namespace shatterbox {

// These are the changes that the studio makes to one strike. Each gives the scene as it then is.
// `index` is that of a strike, crumble, slice or blast among the actions, and follows it if it
// changes places. A lone picture's slow motion follows the strike that breaks it after weak ones.

/// A crumble that sweeps starts from the side that is nearest the point.
Scene with_aim(Scene scene, std::size_t index, Vec2 point);
Scene with_strike_at(Scene scene, std::size_t& index, int tick);
/// The new one is a copy of the one at `index`.
Scene with_new_strike(Scene scene, std::size_t& index, int tick, Vec2 point);
/// A scene keeps at least one, and so does each layer that breaks.
bool can_lose_strike(const Scene& scene, std::size_t index);
Scene without_strike(Scene scene, std::size_t index);
/// The settings in force for a strike, or nothing if that action is no strike.
std::optional<Settings> settings_of_strike(const Scene& scene, std::size_t index);
/// These go over the strike's own.
Scene with_strike_settings(Scene scene, std::size_t index, const Settings& changes);
/// In place of a picture's strikes: two that crack it, and one that breaks it from the point
/// of the strike at `index`.
Scene with_build_up(Scene scene, std::size_t& index);

}  // namespace shatterbox
