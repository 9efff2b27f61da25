#pragma once

#include "ui/studio/director.hpp"
#include "ui/studio/frame_slider.hpp"

namespace shatterbox {

/// Metres a second, for the selected strike.
Vec3 push_in(const Director& director);
void set_push(Director& director, Vec3 push);

/// The push, as an arrow from the strike and a slider for its depth at the frame's right.
class PushHandle {
public:
    PushHandle();

    void use(Director& director, const FramePointer& pointer);

private:
    FrameSlider depth_;
};

}  // namespace shatterbox
