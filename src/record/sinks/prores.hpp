#pragma once

#include <filesystem>

#include "geometry/vec.hpp"

namespace shatterbox {

/// SMPTE RDD 36 allows 4:4:4 and alpha only in bitstream version 1, and keeps the four bits above
/// the alpha's type clear. ffmpeg before 7 does neither, and Apple's decoder then drops the alpha.
/// This mends each frame of `size` in a MOV of ours. Throws Error.
void mend_prores_headers(const std::filesystem::path& file, Pixel size);

}  // namespace shatterbox
