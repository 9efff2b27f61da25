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
};

/// Draws a mask's pixels behind the UI, each at least a point in size so that none is missed.
void draw_mask(const RunMask& mask, const Affine& to_screen, Rgba colour);

void draw_line(const Polyline& line, bool closed, const Affine& to_screen, Rgba colour,
               float width);

/// Light lines in dark ones, which show on any picture.
void draw_marked_lines(const std::vector<Polyline>& lines, const Affine& to_screen);

// In points.
void draw_disc(Vec2 centre, double radius, Rgba colour);
void draw_handle(Vec2 centre);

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
