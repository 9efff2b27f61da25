#pragma once

#include "video/video.hpp"

namespace shatterbox {

/// Has ffmpeg decode the first frame, and fills in what it says. Throws Error. It does without
/// ffprobe, which a user who has copied one program may not have.
Video described_by_ffmpeg(Video video);

}  // namespace shatterbox
