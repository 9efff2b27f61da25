#pragma once

#include <string>
#include <vector>

#include "image/image.hpp"
#include "support/picture_writers.hpp"

namespace shatterbox {

/// A file made without the code under test, and what it shows.
struct PictureSample {
    std::string name;
    std::string bytes;
    Image shows;
    int slack = 0;  ///< Levels that lossy coding may be off by.
};

/// Small files of the kinds that ffmpeg cannot write.
std::vector<PictureSample> picture_samples();
PictureSample picture_sample(const std::string& name);

/// A GIF of two frames: RRGG over RRGG, and then BBWB over BBBB.
std::string two_frame_sheet();

}  // namespace shatterbox
