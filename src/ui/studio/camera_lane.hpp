#pragma once

#include <optional>

#include "ui/studio/speed_curve.hpp"

namespace shatterbox {

/// The camera's keys along the timeline, where they are added, dragged in time and removed.
class CameraLane {
public:
    /// True while the mouse is pressed on it.
    bool draw(Director& director, const TimeAxis& axis, const Bounds& lane);

private:
    void use_mouse(Director& director, const TimeAxis& axis, std::optional<std::size_t> hovered);

    std::size_t dragged_ = 0;
};

}  // namespace shatterbox
