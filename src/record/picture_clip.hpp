#pragma once

#include <memory>
#include <vector>

#include "record/take.hpp"

namespace shatterbox {

/// What a picture is filmed with where nothing says otherwise.
Preset picture_defaults();

/// Gives a scene with one picture an arena of the frame's shape to hang in, and a floor if its shot
/// has one. Its strikes keep their places on the picture.
void stage_picture(Scene& scene, const Settings& flags = {});

/// The actions that break the scene's first object at tick 0, as its shot's `effect`, `at` and
/// `depth` say. With no point it is struck in the middle, and unless that reaches all of it, in the
/// middle of every other island. Strikes that break only a part of it come one after another.
std::vector<TimedAction> script_of_shot(const Scene& scene, const Settings& flags = {});

/// The sprite staged and broken as the preset says.
Scene scene_of_picture(std::shared_ptr<const Sprite> sprite, const Preset& preset,
                       std::shared_ptr<const Sprite> crack_map = nullptr,
                       const Settings& flags = {});

/// Where a strike or a crumble is aimed, if it has a point.
Vec2* point_of(Action& action);

}  // namespace shatterbox
