#pragma once

#include <filesystem>
#include <memory>

#include "record/clip_format.hpp"
#include "record/sinks/frame_sink.hpp"

namespace shatterbox {

/// In the scratch folder: the clip's sound, which a video's sink reads if it has an audio codec.
constexpr const char* kSoundFile = "sound.wav";

std::unique_ptr<FrameSink> make_ffmpeg_sink(const ClipSpec& spec,
                                            const std::filesystem::path& scratch);

}  // namespace shatterbox
