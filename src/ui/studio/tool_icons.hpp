#pragma once

#include "ui/widgets/theme.hpp"

namespace shatterbox {

// Small drawings of the studio's tools. Each fits within `radius` of its centre.

void draw_sight_icon(ImDrawList& list, Vec2 centre, float radius, Rgba colour);
void draw_frame_icon(ImDrawList& list, Vec2 centre, float radius, Rgba colour);
void draw_arrow_icon(ImDrawList& list, Vec2 centre, float radius, Rgba colour);
void draw_camera_icon(ImDrawList& list, Vec2 centre, float radius, Rgba colour);
void draw_sun_icon(ImDrawList& list, Vec2 centre, float radius, Rgba colour);

}  // namespace shatterbox
