#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace shatterbox {

/// What every command takes.
struct SettingOptions {
    Settings flags;
    std::string preset;
    std::string crack_map;
    PictureOptions picture;

    /// The scene with the preset over its own settings. Throws Error if the preset's file is bad.
    [[nodiscard]] Scene with_preset(Scene scene) const;
    /// For a scene that was made of pictures. Throws UsageError if it is a file's own, and
    /// any option for a picture is given.
    [[nodiscard]] Scene with_crack_map(Scene scene, bool of_pictures) const;
};

/// Throws UsageError if a point is outside the image.
void check_points(const std::vector<Pixel>& points, const Sprite& sprite);

void warn_if_nothing_to_cut_out(const Sprite& sprite, const Settings& settings);

/// A pipe can be read only once, so it is taken for a scene without a look.
bool names_a_scene(const std::string& file);

}  // namespace shatterbox
