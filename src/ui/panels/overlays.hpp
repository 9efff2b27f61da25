#pragma once

#include <map>
#include <memory>
#include <vector>

#include "geometry/view.hpp"
#include "sim/stage.hpp"

namespace shatterbox {

/// Which stages of the fracture to show over the pieces.
struct OverlayChoice {
    bool crack_mask = false;
    bool regions = false;
    bool raw_outline = false;
    bool simplified_outline = false;
    bool convex_parts = false;
    bool crumble_order = false;
    bool stress = false;
};

/// Draws the overlays that are lines and masks. The renderer tints the regions.
class Overlays {
public:
    void draw(const Stage& stage, const View& view, double progress, const OverlayChoice& choice);

private:
    /// What a piece does not keep, worked out once it is asked for.
    struct Traces {
        std::vector<Ring> raw_outlines;
        RunMask crack_pixels;
    };

    const Traces& traces_of(const Piece& piece);

    std::map<std::weak_ptr<const Shape>, Traces, std::owner_less<>> traces_;
};

}  // namespace shatterbox
