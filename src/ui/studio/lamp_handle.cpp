#include "ui/studio/lamp_handle.hpp"

#include <fmt/core.h>

#include "scene/room.hpp"
#include "ui/studio/tool_icons.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

/// Of the frame's size: the radii of the ring on which the lamp is in the plane of the picture. It
/// follows the frame closely, so that a drag toward a corner still lights the picture from the
/// front.
constexpr double kGrazingShare = 0.455;
/// Of that radius: the band outside the ring, across which the lamp goes right behind.
constexpr double kBehindShare = 0.1;

/// How many times as far from the frame's middle an offset is as the ring, a rounded box, is.
double rings_out(Vec2 offset, const Bounds& box) {
    constexpr double kSquareness = 6;
    const Vec2 powers =
        glm::pow(glm::abs(offset) / (kGrazingShare * box.size()), Vec2(kSquareness));
    return std::pow(powers.x + powers.y, 1 / kSquareness);
}

/// From the frame's middle to the ring, along a unit vector.
Vec2 to_grazing_ring(Vec2 way, const Bounds& box) {
    return way == Vec2(0) ? way : way / rings_out(way, box);
}

Vec3 toward_lamp_at(Vec2 place, const Bounds& box) {
    const Vec2 way = (place - box.centre()) * Vec2(1, -1);
    const double rings = rings_out(way, box);
    const double right_angles =
        rings < 1 ? rings * (1 + rings) / 2 : std::min(1.95, 1 + (rings - 1) / kBehindShare);
    const Vec2 turn = direction(right_angles * kPi / 2);
    return {unit_or_zero(way) * turn.y, turn.x};
}

Vec2 place_of_lamp(Vec3 toward, const Bounds& box) {
    const Vec2 across(toward.x, -toward.y);
    const double right_angles = std::atan2(glm::length(across), toward.z) / (kPi / 2);
    const double rings = right_angles < 1 ? std::sqrt(0.25 + 2 * right_angles) - 0.5
                                          : 1 + (right_angles - 1) * kBehindShare;
    return box.centre() + rings * to_grazing_ring(unit_or_zero(across), box);
}

}  // namespace

void use_lamp_handle(Director& director, const FramePointer& pointer) {
    if (pointer.is_held) {
        const Heading exact = Heading::of(toward_lamp_at(pointer.mouse, pointer.box));
        Preset changes;
        changes.shot.light = Heading{to_tenth(exact.azimuth), to_tenth(exact.elevation)};
        director.change(changes);
    }
    const Vec3 toward = glm::normalize(director.spec().optics.toward_lamp.value_or(
        room_at(director.take().settings().whole(Setting::Room)).toward_lamp));
    const Vec2 middle = pointer.box.centre();
    const Vec2 sun = pointer.kept_inside(place_of_lamp(toward, pointer.box));
    const bool is_behind = toward.z < 0;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    Polyline ring = circle_about(Vec2(0), 1);
    for (Vec2& point : ring) {
        point = middle + to_grazing_ring(point, pointer.box);
    }
    draw_marked_lines({ring, {middle, sun}}, Affine(), kDimText);
    list.AddCircleFilled(to_imgui(sun), em(1), to_imgui(with_alpha(kInk, 220)));
    draw_sun_icon(list, sun, em(0.8F), is_behind ? kText : kStarColour);
    name_area("Sun", Bounds{sun, sun}.grown(em(1)));
    const Heading heading = Heading::of(toward);
    pointer.draw_caption(fmt::format("{}: {}{}",
                                     *director.shot().light ? "Lamp" : "The room's lamp",
                                     words_for_angles(heading.azimuth, heading.elevation),
                                     is_behind ? ", behind the picture" : ""));
}

}  // namespace shatterbox
