#include "ui/studio/camera_handle.hpp"

#include <fmt/core.h>

#include "record/room_limit.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

/// The usual frame and its thirds, drawn in the plane to show how that has turned.
void draw_plane_grid(const FramePointer& pointer) {
    constexpr int kSteps = 12;  // Along a line, so that only a little of it is lost at the eye.
    const Bounds usual = pointer.finder.view().bounds();
    for (const int along : {0, 1}) {
        for (int line = 0; line <= 3; ++line) {
            Polyline seen;
            for (int step = 0; step <= kSteps; ++step) {
                Vec2 share(line / 3.0);
                share[along] = 1.0 * step / kSteps;
                if (const std::optional<Vec2> place =
                        pointer.on_screen(usual.min + share * usual.size())) {
                    seen.push_back(*place);
                }
            }
            draw_line(seen, false, Affine(), with_alpha(kDimText, 130), 1);
        }
    }
}

std::string words_for_camera(const Director& director, const Orbit& wanted) {
    const Orbit shown = orbit_at_playhead(director);
    const bool has_room = director.shot().background->kind == Backdrop::Kind::Room;
    const Framing& framing = director.schedule().framing();
    const bool zooms = framing.view_at(director.seconds()).pixels_per_metre >
                       1.01 * framing.view().pixels_per_metre;
    const char* zoom_note = zooms ? ". It zooms in to hide the photo's edges" : "";
    return fmt::format(
        "{} at {:.2f} s: {}, distance {:.2f}x{}",
        camera_key_at_playhead(director) ? "Key" : "No key", director.frame() / director.spec().fps,
        words_for_angles(shown.yaw, shown.pitch), shown.dolly,
        has_room && !look_alike(shown, wanted) ? ". The room allows no more" : zoom_note);
}

}  // namespace

void CameraHandle::use(Director& director, const FramePointer& pointer) {
    constexpr double kDegreesAcross = 70;  // For a drag across the frame's shorter side.
    constexpr double kDollyPerNotch = 0.94;
    Orbit orbit = orbit_at_playhead(director);
    grabbed_ = pointer.is_click ? orbit : grabbed_;
    const std::optional<double> focus = focus_.use(pointer);
    const bool turns =
        pointer.is_held && !focus && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2);
    if (turns) {
        // The subject follows the mouse, so the camera goes the other way.
        const Vec2 turn = from_imgui(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 2)) *
                          kDegreesAcross / std::min(pointer.box.size().x, pointer.box.size().y);
        orbit.yaw = grabbed_.yaw - turn.x;
        orbit.pitch = grabbed_.pitch + turn.y;
    }
    orbit.dolly *= std::pow(kDollyPerNotch, pointer.notches);
    if (turns || pointer.notches != 0) {
        set_camera_key(director, orbit);
    }
    if (focus) {
        Preset changes;
        changes.shot.focus = std::round(100 * *focus) / 100;
        director.change(changes);
    }
    draw_plane_grid(pointer);
    focus_.draw(pointer, *director.shot().focus);
    pointer.draw_caption(focus ? fmt::format("Depth of field: {:.2f}", *focus)
                               : words_for_camera(director, orbit));
}

}  // namespace shatterbox
