#pragma once

#include <optional>
#include <vector>

#include "record/clip_format.hpp"
#include "record/framing.hpp"
#include "record/palette.hpp"

namespace shatterbox {

/// Turns frames into a clip's pictures, for a file and for the window alike. It needs a current
/// OpenGL context.
class FrameComposer {
public:
    void set_up(const ClipSpec& spec, const Fading& fading);

    /// It has straight alpha, which is hard for pixel art and a GIF.
    Image compose(Frame frame, const Effects& effects, const View& view,
                  const Shutter& shutter = {}, std::vector<VideoFrame> videos = {});

private:
    void gather_colours(const Frame& frame, std::span<const VideoFrame> videos);

    Renderer renderer_;
    ClipSpec spec_;
    Fading fading_;
    // For pixel art.
    std::vector<std::shared_ptr<const Sprite>> pictures_;
    std::optional<Palette> palette_;
};

}  // namespace shatterbox
