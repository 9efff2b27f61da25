#pragma once

#include "ui/studio/director.hpp"
#include "ui/studio/frame_pointer.hpp"

namespace shatterbox {

/// The front layer that is under the mouse, if any. With `role`, only such layers count.
std::optional<std::size_t> layer_under(const Director& director, const FramePointer& pointer,
                                       std::optional<LayerRole> role = std::nullopt);

/// Selects a layer, moves it, and sizes it by its corners.
class LayerHandle {
public:
    void use(Director& director, const FramePointer& pointer);

private:
    /// In shares of the frame.
    struct Grip {
        Bounds place;
        Vec2 mouse{};
        std::optional<Vec2> fixed_corner{};  ///< The one opposite that which is dragged.
    };

    void take_hold(Director& director, const FramePointer& pointer);

    std::optional<Grip> grip_;
};

}  // namespace shatterbox
