#pragma once

#include <functional>

#include "formats/json.hpp"
#include "formats/scene_pictures.hpp"

namespace shatterbox {

/// What is under the file's "shot", if anything. Its paths are from the folder of `pictures`.
Shot read_shot(JsonReader& top, ScenePictures& pictures);

/// The options that were given. `path_of` says how the file in `folder` names a picture.
Json shot_to_json(Shot shot, const std::filesystem::path& folder,
                  const std::function<std::string(const Sprite&)>& path_of);

}  // namespace shatterbox
