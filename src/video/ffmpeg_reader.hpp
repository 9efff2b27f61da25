#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <string>

#include "platform/child_process.hpp"
#include "video/video.hpp"

namespace shatterbox {

/// A run of ffmpeg that reads one video, and can open no other file and no address. Each call may
/// throw an Error that names the video.
class FfmpegReader {
public:
    /// The options are words of ours, with spaces between them. The file's name is never among
    /// them.
    FfmpegReader(const Video& video, const std::string& input_options,
                 const std::string& output_options);

    /// Fills `room` with its output, and gives how much of that it did. That is less only if it has
    /// ended, or if a stop is requested.
    std::size_t read(std::span<char> room, const std::stop_token& stop = {});
    /// Once its output has ended: whether it ended well.
    bool finish();

    [[nodiscard]] const Video& video() const { return video_; }
    [[nodiscard]] const std::string& printed() const { return process_.printed(); }
    /// The first line that it printed, without ffmpeg's own prefix. It may be empty.
    [[nodiscard]] std::string complaint() const;

private:
    Video video_;
    ChildProcess process_;
};

}  // namespace shatterbox
