#pragma once

#include "ui/studio/camera_keys.hpp"
#include "ui/studio/frame_slider.hpp"

namespace shatterbox {

/// A drag turns the camera and the wheel dollies it. Each sets its key at the playhead. A slider
/// sets the depth of field.
class CameraHandle {
public:
    void use(Director& director, const FramePointer& pointer);

private:
    FrameSlider focus_{{"Focus", "Soft", "Sharp", {0, 1}, kCameraColour}};
    Orbit grabbed_;  ///< As it was when the drag began.
};

}  // namespace shatterbox
