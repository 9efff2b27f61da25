#pragma once

#include <memory>
#include <vector>

#include "record/take.hpp"

namespace shatterbox {

/// What a picture is filmed with where nothing says otherwise.
Preset picture_defaults();
/// The same for one picture. A video is the whole frame.
Preset picture_defaults(const Sprite& picture);

/// Whether a picture that is filmed so has a floor and walls around it.
bool needs_walls(const Shot& shot);
void hide_wires(Shot& shot);

/// Gives a scene with one picture an arena of the frame's shape to hang in, and a floor if its shot
/// has one. Its strikes keep their places on the picture.
void stage_picture(Scene& scene, const Settings& flags = {});

/// Of a scene that has objects: the first that is to break, or else the first of all.
const SceneObject& first_to_break(const Scene& scene);

/// The pixels of so many hits that build up. The given `points` are the last of them, and the
/// others are spread over what the frame shows of it.
std::vector<Pixel> hit_points(const SceneObject& picture, const Take& take, int hits,
                              std::vector<Pixel> points);

/// The strike or the crumble that the shot gives an object, aimed at its middle.
Action break_of(const SceneObject& object, const Shot& shot);

/// The actions that break that object from tick 0, as its shot's `effect`, `at`, `hits` and `depth`
/// say. The other layers that break go with the last of them. With no point it is struck in the
/// middle, and unless that reaches all of it, in the middle of every other island. Strikes that
/// break only a part of it come one after another.
std::vector<TimedAction> script_of_shot(const Scene& scene, const Settings& flags = {});

/// The sprite staged and broken as the preset says.
Scene scene_of_picture(std::shared_ptr<const Sprite> sprite, const Preset& preset,
                       std::shared_ptr<const Sprite> crack_map = nullptr,
                       const Settings& flags = {});

/// Where a strike or a crumble is aimed, if it has a point.
Vec2* point_of(Action& action);
/// The object that a strike or a crumble names, if it names one.
std::optional<std::string> target_of(const Action& action);
void aim_at(Action& action, const std::string& object);

}  // namespace shatterbox
