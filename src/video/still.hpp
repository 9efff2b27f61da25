#pragma once

#include <memory>

#include "video/video.hpp"

namespace shatterbox {

/// The frame that stands for a video which begins at that second, and gives it its shape. One with
/// alpha may well begin on nothing, so it gets the fullest of a few frames. Throws Error.
Image still_of(const std::shared_ptr<const Video>& video, double start);

}  // namespace shatterbox
