#pragma once

#include <optional>

#include "ui/studio/director.hpp"

namespace shatterbox {

/// Between the clip's frames and points across the window.
struct TimeAxis {
    double left = 0;
    double width = 1;
    double frames = 1;

    [[nodiscard]] double x_of(double frame) const { return left + width * frame / frames; }
    [[nodiscard]] double frame_at(double x) const { return (x - left) / width * frames; }
    [[nodiscard]] int frame_at_mouse() const;
};

/// The shot's ramp, as a curve whose points are added, dragged and removed.
class SpeedCurve {
public:
    void draw(Director& director, const TimeAxis& axis, const Bounds& lane);

private:
    void use_mouse(Director& director, const TimeAxis& axis, const Bounds& lane,
                   std::optional<std::size_t> hovered);

    std::optional<std::size_t> dragged_;
};

}  // namespace shatterbox
