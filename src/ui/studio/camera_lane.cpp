#include "ui/studio/camera_lane.hpp"

#include <fmt/core.h>

#include "ui/studio/camera_keys.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

/// Gives the key that is under the mouse. A bar joins those between which the camera moves.
std::optional<std::size_t> draw_camera_keys(const Director& director, const TimeAxis& axis,
                                            const Bounds& lane) {
    const std::vector<CameraMove::Key>& keys = director.shot().camera->keys;
    const auto place = [&](std::size_t index) {
        return Vec2(axis.x_of(std::clamp(director.frame_of(keys[index].seconds), 0.0, axis.frames)),
                    lane.centre().y);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::optional<std::size_t> hovered;
    double nearest = em(0.7F);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (i > 0 && keys[i].orbit != keys[i - 1].orbit) {
            list.AddLine(to_imgui(place(i - 1)), to_imgui(place(i)),
                         to_imgui(with_alpha(kCameraColour, 90)), em(0.3F));
        }
        if (const double distance = std::abs(ImGui::GetMousePos().x - place(i).x);
            ImGui::IsItemHovered() && distance < nearest) {
            hovered = i;
            nearest = distance;
        }
    }
    const std::optional<std::size_t> current = camera_key_at_playhead(director);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Bounds mark = Bounds{place(i), place(i)}.grown(em(current == i ? 0.45F : 0.34F));
        list.AddRectFilled(to_imgui(mark.min), to_imgui(mark.max),
                           to_imgui(hovered == i ? kText : kCameraColour), em(0.12F));
        name_area(fmt::format("Camera key {}", i + 1), mark);
    }
    return hovered;
}

}  // namespace

void CameraLane::use_mouse(Director& director, const TimeAxis& axis,
                           std::optional<std::size_t> hovered) {
    CameraMove camera = *director.shot().camera;
    std::vector<CameraMove::Key>& keys = camera.keys;
    const auto seek_key = [&](std::size_t index) {
        director.seek(static_cast<int>(std::lround(director.frame_of(keys[index].seconds))));
    };
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && hovered) {
        keys.erase(keys.begin() + static_cast<std::ptrdiff_t>(*hovered));
        set_camera(director, camera);
    } else if (ImGui::IsItemActivated() && hovered) {
        dragged_ = *hovered;
        seek_key(dragged_);
    } else if (ImGui::IsItemActivated()) {
        director.seek(axis.frame_at_mouse());
        dragged_ = set_camera_key(director, orbit_at_playhead(director));
    } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2) &&
               dragged_ < keys.size()) {
        // It passes its neighbours, but takes no frame that one of them has.
        director.seek(axis.frame_at_mouse());
        if (camera_key_at_playhead(director).value_or(dragged_) == dragged_) {
            CameraMove::Key moved{clip_time(director.seconds()), keys[dragged_].orbit};
            keys.erase(keys.begin() + static_cast<std::ptrdiff_t>(dragged_));
            dragged_ = insert_key(camera, moved);
            set_camera(director, camera);
        }
    }
}

bool CameraLane::draw(Director& director, const TimeAxis& axis, const Bounds& lane) {
    // A key at either end hangs over the lane.
    const Vec2 overhang(em(0.5F), 0);
    ImGui::SetCursorScreenPos(to_imgui(lane.min - overhang));
    ImGui::InvisibleButton("camera lane", to_imgui(lane.size() + 2.0 * overhang));
    name_item("Camera lane");
    const std::optional<std::size_t> hovered = draw_camera_keys(director, axis, lane);
    tooltip(hovered ? "Click to go to this key, and then drag in the frame to change it. Drag the "
                      "key to change its time, or right-click to remove it."
                    : "The camera's keys. Click to add one, and then drag in the frame to turn the "
                      "camera.");
    use_mouse(director, axis, hovered);
    return ImGui::IsItemActive();
}

}  // namespace shatterbox
