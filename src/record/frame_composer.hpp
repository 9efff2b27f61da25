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

    /// Adds to the picture that is being made.
    void expose(Frame frame, const Effects& effects, const View& view);
    /// The mean of the exposures since the last one, with straight alpha, which is hard for pixel
    /// art and a GIF.
    Image develop();

private:
    void gather_colours(const Frame& frame);

    Renderer renderer_;
    ClipSpec spec_;
    Fading fading_;
    Image first_;
    std::vector<std::uint16_t> sums_;  ///< Of each channel, once there is a second exposure.
    int exposures_ = 0;
    // For pixel art.
    std::vector<std::shared_ptr<const Sprite>> pictures_;
    std::optional<Palette> palette_;
};

}  // namespace shatterbox
