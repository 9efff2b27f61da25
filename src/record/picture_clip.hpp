#pragma once

#include <memory>
#include <vector>

#include "record/take.hpp"

namespace shatterbox {

/// How to break one picture for the camera.
struct PictureClip {
    bool crumble = false;
    /// With none, the middle; and unless `shards` is set, the middle of every other island.
    std::vector<Pixel> points;
    int depth = 1;
    int hold_ticks = 0;
    bool has_floor = true;
};

/// The picture hanging in an arena of the frame's shape, and the actions that break it.
Scene scene_of_clip(const std::shared_ptr<const Sprite>& sprite, Vec2 frame,
                    const PictureClip& clip, const Settings& settings);

}  // namespace shatterbox
