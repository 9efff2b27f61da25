#pragma once

#include <string>
#include <vector>

#include "fracture/run_mask.hpp"
#include "geometry/polygon.hpp"
#include "geometry/projective.hpp"
#include "image/image.hpp"

namespace shatterbox {

// These draw over the world, behind the panels.

/// Draws a mask's pixels behind the UI, each at least a point in size so that none is missed.
void draw_mask(const RunMask& mask, const Projective& to_screen, Rgba colour);

/// Covers a mask's pixels evenly, with no more quads than the screen has rows for. With a
/// `texture`, `to_texture` maps the mask's pixels into it.
void draw_area(const RunMask& mask, const Projective& to_screen, Rgba colour, unsigned texture = 0,
               const Affine& to_texture = {});

void draw_line(const Polyline& line, bool closed, const Projective& to_screen, Rgba colour,
               float width);

void draw_convex(const Ring& ring, const Projective& to_screen, Rgba colour);

/// Light lines in dark ones, which show on any picture.
void draw_marked_lines(const std::vector<Polyline>& lines, const Projective& to_screen,
                       Rgba colour = {255, 255, 255, 255});

// In points.
void draw_disc(Vec2 centre, double radius, Rgba colour);
void draw_handle(Vec2 centre);
/// Words on a dark patch. They are moved if they would pass the window's right or bottom edge.
/// Gives the patch.
Bounds draw_label(const std::string& words, Vec2 corner, Rgba colour);

}  // namespace shatterbox
