#include "ui/studio/tool_icons.hpp"

#include "geometry/polygon.hpp"

namespace shatterbox {
namespace {

/// Lines that point away from the centre, between two distances.
void draw_rays(ImDrawList& list, Vec2 centre, int count, double from, double to, Rgba colour) {
    for (int ray = 0; ray < count; ++ray) {
        const Vec2 way = direction(2 * kPi * ray / count);
        // ImGui moves a line by half a point, and not a circle.
        list.AddLine(to_imgui(centre - 0.5 + way * from), to_imgui(centre - 0.5 + way * to),
                     to_imgui(colour), em(0.11F));
    }
}

}  // namespace

void draw_sight_icon(ImDrawList& list, Vec2 centre, float radius, Rgba colour) {
    list.AddCircle(to_imgui(centre), 0.7F * radius, to_imgui(colour), 0, em(0.11F));
    draw_rays(list, centre, 4, 0.35 * radius, radius, colour);
}

void draw_frame_icon(ImDrawList& list, Vec2 centre, float radius, Rgba colour) {
    const Vec2 half = Vec2(0.8, 0.62) * (1.0 * radius);
    list.AddRect(to_imgui(centre - half), to_imgui(centre + half), to_imgui(colour), 0, 0,
                 em(0.09F));
    for (const Vec2 corner : box_ring(centre - half, centre + half)) {
        list.AddCircleFilled(to_imgui(corner), 0.25F * radius, to_imgui(colour));
    }
}

void draw_arrow_icon(ImDrawList& list, Vec2 centre, float radius, Rgba colour) {
    const auto at = [&](double x, double y) {
        return to_imgui(centre + Vec2(x, y) * (1.0 * radius));
    };
    list.AddLine(at(-0.8, 0.7), at(0.3, -0.4), to_imgui(colour), em(0.16F));
    list.AddTriangleFilled(at(0.85, -0.85), at(0.6, 0.25), at(-0.25, -0.6), to_imgui(colour));
}

void draw_camera_icon(ImDrawList& list, Vec2 centre, float radius, Rgba colour) {
    const auto at = [&](double x, double y) {
        return to_imgui(centre + Vec2(x, y) * (1.0 * radius));
    };
    list.AddRectFilled(at(-1, -0.6), at(0.35, 0.6), to_imgui(colour), 0.2F * radius);
    list.AddTriangleFilled(at(0.25, 0), at(1, -0.55), at(1, 0.55), to_imgui(colour));
}

void draw_sun_icon(ImDrawList& list, Vec2 centre, float radius, Rgba colour) {
    list.AddCircleFilled(to_imgui(centre), 0.45F * radius, to_imgui(colour));
    draw_rays(list, centre, 8, 0.65 * radius, radius, colour);
}

}  // namespace shatterbox
