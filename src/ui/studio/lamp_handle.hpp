#pragma once

#include "ui/studio/director.hpp"
#include "ui/studio/frame_pointer.hpp"

namespace shatterbox {

/// Draws the lamp as a sun, and moves it to where the mouse is held. In the middle of the frame it
/// shines from the viewer, on the ring it grazes the picture, and beyond that it is behind.
void use_lamp_handle(Director& director, const FramePointer& pointer);

}  // namespace shatterbox
