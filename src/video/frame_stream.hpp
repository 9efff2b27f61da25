#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "video/video.hpp"

namespace shatterbox {

/// The frames of a video in order, from one of them on. Each call may wait, and may throw Error.
class FrameStream {
public:
    FrameStream() = default;
    FrameStream(const FrameStream&) = delete;
    FrameStream(FrameStream&&) = delete;
    FrameStream& operator=(const FrameStream&) = delete;
    FrameStream& operator=(FrameStream&&) = delete;
    virtual ~FrameStream() = default;

    /// Nothing at the end, or once a stop is requested.
    virtual std::optional<Image> next(const std::stop_token& stop) = 0;
    /// What the decoder has found wrong so far and has got past. It may be empty.
    [[nodiscard]] virtual std::string damage() const { return {}; }
};

// Each stream's frames are upright, in sRGB, and scaled to `size`.

std::unique_ptr<FrameStream> open_ffmpeg_frames(const Video& video, Pixel size, int first);
std::unique_ptr<FrameStream> open_webp_frames(const Video& video, Pixel size, int first);

/// Fills in what the bytes of an animated WebP say.
Video described_by_libwebp(Video video, std::string_view bytes);

}  // namespace shatterbox
