#pragma once

#include <filesystem>
#include <memory>

#include "record/clip_format.hpp"
#include "record/frame_sink.hpp"

namespace shatterbox {

/// In the scratch folder: the clip's sound as 32-bit floats, which a video's sink reads.
constexpr const char* kSoundFile = "sound.raw";

/// Throws an Error that says how to get it.
std::filesystem::path find_ffmpeg();

/// The first of a GIF's two passes. It leaves the palette in `scratch`.
std::unique_ptr<FrameSink> make_palette_sink(const ClipSpec& spec,
                                             const std::filesystem::path& scratch);

std::unique_ptr<FrameSink> make_ffmpeg_sink(const ClipSpec& spec,
                                            const std::filesystem::path& scratch);

}  // namespace shatterbox
