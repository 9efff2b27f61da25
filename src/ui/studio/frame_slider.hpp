#pragma once

#include <optional>

#include "scene/settings.hpp"
#include "ui/studio/frame_pointer.hpp"

namespace shatterbox {

/// An upright slider at the frame's right, for what a tool sets in depth.
class FrameSlider {
public:
    /// With its margins. It lies over the frame only as far as the window lacks this room.
    static constexpr float kWidthEms = 4.6F;

    struct Style {
        const char* name;
        const char* top;  ///< The word at the range's greater end.
        const char* bottom;
        Range range;  ///< It includes 0, to which a drag snaps.
        Rgba colour;
    };

    explicit FrameSlider(const Style& style) : style_(style) {}

    /// The value under the mouse, while a press that began on the slider lasts.
    std::optional<double> use(const FramePointer& pointer);
    void draw(const FramePointer& pointer, double value) const;

private:
    Style style_;
    bool was_pressed_ = false;
};

}  // namespace shatterbox
