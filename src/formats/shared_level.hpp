#pragma once

#include <string>
#include <string_view>

#include "formats/scene_pictures.hpp"

namespace shatterbox {

// A shared level is one file that carries its pictures. It comes from anyone, so it may name no
// other file, and has limits far below a scene's.

constexpr std::size_t kMaxSharedBytes = std::size_t{64} << 20U;
constexpr std::int64_t kMaxSharedPixels = 48'000'000;
constexpr std::size_t kMaxSharedObjects = 300;

/// Decodes its `pictures`, and keeps `pictures` to those and the built-in ones. Throws Error.
void unpack_pictures(JsonReader& top, const std::string& file, ScenePictures& pictures);
/// An entry of `pictures`.
Json packed_picture(const std::string& name, const Sprite& sprite);

/// Throws an Error that names `file` and the limit that the scene is beyond.
void check_shared_limits(const Scene& scene, const std::string& file);

}  // namespace shatterbox
