#pragma once

#include <string>

#include "formats/scene_pictures.hpp"

namespace shatterbox {

/// Decodes a shared level's `pictures`, and keeps `pictures` to those and the built-in ones. Throws
/// Error.
void unpack_pictures(JsonReader& top, const std::string& file, ScenePictures& pictures);
/// An entry of `pictures`, which has the sprite's pixels and nothing else of its file.
Json packed_picture(const std::string& name, const Sprite& sprite);

}  // namespace shatterbox
