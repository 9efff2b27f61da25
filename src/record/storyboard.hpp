#pragma once

#include <memory>
#include <vector>

#include "record/take.hpp"

namespace shatterbox {

/// The scene with what its shot adds to it: a floor, a break if it has no actions, or a level's
/// solution. A take's scene gives the same take again.
Take take_of_scene(Scene scene, const Settings& flags = {});

// The changes that the studio makes to its scene. Each gives the scene as it then is.

/// The picture, filmed as the preset says.
Scene studio_scene(std::shared_ptr<const Sprite> sprite, const Preset& preset,
                   std::shared_ptr<const Sprite> crack_map = nullptr);

/// Whether it is one picture as studio_scene hangs it, and strikes on that. Such a scene is staged
/// again for each change, and any other keeps its arena and its script.
bool is_lone_picture(const Scene& scene);

/// Whether it is that, or else layers and strikes on them. Its strikes can then be aimed.
bool is_composition(const Scene& scene);

/// The index of the object that the action at `index` of a composition breaks.
std::size_t layer_struck_by(const Scene& scene, std::size_t index);

/// The objects that a preset breaks in a scene with no script: the user's own pictures, or all the
/// objects if there are none of those.
std::vector<SceneObject> subjects_of(const Scene& scene);

/// A lone picture takes all of the preset in place of what it had, and keeps where it is struck.
/// Layers do too, and keep their places. Both keep a picture that they have as a background. Any
/// other scene keeps its objects and its script, and is filmed as the preset says.
Scene with_preset(Scene scene, const Preset& preset);
/// These go over what it has.
Scene with_changes(Scene scene, const Preset& changes);
/// In place of a lone picture or of the first layer that breaks, and filmed as that was. Any other
/// scene gives way to a sting.
Scene with_picture(Scene scene, std::shared_ptr<const Sprite> sprite);
Scene with_background(Scene scene, std::shared_ptr<const Sprite> picture);
Scene with_crack_map(Scene scene, std::shared_ptr<const Sprite> map);

/// The scene, with its slow motion moved as far as its break has since it had that `build_up`.
Scene with_ramp_in_step(Scene scene, int build_up);

}  // namespace shatterbox
