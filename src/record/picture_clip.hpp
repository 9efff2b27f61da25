#pragma once

#include <memory>
#include <vector>

#include "record/take.hpp"

namespace shatterbox {

/// How to break one picture for the camera.
struct PictureClip {
    bool crumble = false;
    std::vector<Pixel>
        points;  ///< With none, the middle, and then the middle of every other island.
    int depth = 1;
    int hold_ticks = 0;
    bool has_floor = true;
};

/// The picture hanging in an arena of the frame's shape, and the actions that break it.
Scene scene_of_clip(const std::shared_ptr<const Sprite>& sprite, Vec2 frame,
                    const PictureClip& clip, const Settings& settings);

}  // namespace shatterbox
