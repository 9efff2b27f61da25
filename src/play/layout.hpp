#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "sim/stage.hpp"

namespace shatterbox {

/// One scene, any number of images, or both; the showcase if there are no files. A scene is
/// read by `load`, if that is given.
Scene open_files(const std::vector<std::string>& files, const PictureOptions& options = {},
                 const std::function<Scene(const std::string&)>& load = {});

/// A new scene for the window: with the values of the `play` preset written out.
Scene for_play(Scene scene);

/// The sprites pinned side by side around the middle of an arena.
Scene scene_of_sprites(const std::vector<std::shared_ptr<const Sprite>>& sprites);

/// The sprite pinned in the free space nearest `wanted`, made smaller if that is the only way to
/// fit.
SceneObject hang_in_free_space(std::shared_ptr<const Sprite> sprite, Vec2 wanted,
                               const Stage& stage);

}  // namespace shatterbox
