#pragma once

#include <optional>

#include "render/programs.hpp"

namespace shatterbox {

/// Spreads a frame's glare into a halo, as a lens does.
class Bloom {
public:
    /// `bounds` is around all of the glare, in pixels. `edge_fade` is as DrawOptions has it.
    void draw(const Canvas& frame, const Bounds& bounds, double edge_fade, Programs& programs);

private:
    std::optional<Canvas> tight_;
    std::optional<Canvas> wide_;
    std::optional<Canvas> smeared_;
    std::optional<Canvas> halo_;
};

}  // namespace shatterbox
