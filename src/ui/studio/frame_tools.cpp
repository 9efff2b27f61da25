#include "ui/studio/frame_tools.hpp"

#include <fmt/core.h>

#include "record/layers.hpp"
#include "ui/studio/camera_keys.hpp"
#include "ui/studio/push_handle.hpp"
#include "ui/studio/tool_icons.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

struct FrameToolKind {
    FrameTool tool;
    const char* name;
    void (*draw_icon)(ImDrawList&, Vec2, float, Rgba);
    const char* help;
    const char* hint;
    const char* reset_help;
    bool (*is_set)(const Director&);
    void (*reset)(Director&);
};

void reset_framing(Director& director) {
    Preset changes;
    changes.shot.offset = Vec2(0);
    director.change(changes);
}

void centre_layer(Director& director) {
    const Vec2 half = place_of(director.scene(), director.layer()).size() / 2.0;
    director.revise(with_place(director.scene(), director.layer(), {0.5 - half, 0.5 + half}));
}

void reset_lamp(Director& director) {
    Preset changes;
    changes.shot.light = std::nullopt;
    director.change(changes);
}

/// In the order of FrameTool.
constexpr auto kFrameTools = std::to_array<FrameToolKind>({
    {FrameTool::Strike, "Strike", draw_sight_icon,
     "Choose where the picture is struck, and frame it.",
     "Click where it should break; Shift+click strikes again. Wheel zooms, right drag moves",
     "Put the picture back in the middle of the frame.",
     [](const Director& director) { return *director.shot().offset != Vec2(0); }, reset_framing},
    {FrameTool::Move, "Move", draw_frame_icon,
     "Move a picture or a text in the frame, and size it.",
     "Click a layer and drag it. Drag a corner to size it",
     "Put the selected layer in the middle of the frame.",
     [](const Director& director) {
         return glm::distance(place_of(director.scene(), director.layer()).centre(), Vec2(0.5)) >
                1e-3;
     },
     centre_layer},
    {FrameTool::Push, "Push", draw_arrow_icon,
     "Send the shards the way of the blow: to a side, away, or at the lens.",
     "Drag the way that the shards should go. The slider or the wheel sends them at you",
     "Take the push away.", [](const Director& director) { return push_in(director) != Vec3(0); },
     [](Director& director) { set_push(director, Vec3(0)); }},
    {FrameTool::Lamp, "Lamp", draw_sun_icon, "Choose where the light comes from.",
     "Drag the sun. On the ring it grazes the picture, and outside that it is behind",
     "Go back to the room's own lamp.",
     [](const Director& director) { return director.shot().light->has_value(); }, reset_lamp},
    {FrameTool::Camera, "Camera", draw_camera_icon,
     "Turn the camera about the subject, and move it in or out. Each change sets a key at the "
     "playhead, and the camera moves from key to key.",
     "Drag to turn, and use the wheel to move in or out. Each sets a key at the playhead",
     "Remove all of the camera's keys.",
     [](const Director& director) { return !director.shot().camera->keys.empty(); },
     [](Director& director) { set_camera(director, {}); }},
});

const FrameToolKind& chosen_tool(const Director& director) {
    return kFrameTools[static_cast<std::size_t>(director.tool)];
}

/// Its name is below its icon, if there is room.
bool tool_button(const FrameToolKind& kind, bool lit, float height) {
    const bool pressed = lit_button(fmt::format("##{}", kind.name).c_str(), lit, {-1, height});
    name_item(fmt::format("{} tool", kind.name));
    tooltip(kind.help);
    const Vec2 middle = item_bounds(0).centre();
    const bool has_name = height > em(2.7F);
    const Rgba colour = lit ? kInk : kText;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    kind.draw_icon(list, glm::floor(middle - Vec2(0, has_name ? em(0.55F) : 0)), em(0.6F), colour);
    if (has_name) {
        const Vec2 corner = middle + Vec2(-ImGui::CalcTextSize(kind.name).x / 2, em(0.25F));
        list.AddText(to_imgui(glm::floor(corner)), to_imgui(colour), kind.name);
    }
    return pressed;
}

}  // namespace

float draw_frame_tools(Director& director, const Bounds& area) {
    const float width = em(4) + 2 * ImGui::GetStyle().WindowPadding.x;
    begin_dock("Frame tools", to_imgui(area.min),
               to_imgui(Vec2(width, std::max(1.0, area.size().y))), ImGuiWindowFlags_NoScrollbar);
    const float room = ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing();
    const float height =
        std::clamp(room / kFrameTools.size() - ImGui::GetStyle().ItemSpacing.y, em(1.3F), em(3.3F));
    for (const FrameToolKind& kind : kFrameTools) {
        ImGui::BeginDisabled(!director.offers(kind.tool));
        if (tool_button(kind, kind.tool == director.tool, height)) {
            director.tool = kind.tool;
        }
        ImGui::EndDisabled();
    }
    const FrameToolKind& kind = chosen_tool(director);
    ImGui::BeginDisabled(!kind.is_set(director));
    if (ImGui::Button("Reset", {-1, 0})) {
        kind.reset(director);
    }
    ImGui::EndDisabled();
    name_item("Reset tool");
    tooltip(kind.reset_help);
    ImGui::End();
    return static_cast<float>(area.min.x) + width;
}

const char* hint_for_tool(const Director& director) {
    return director.tool == FrameTool::Strike && !director.has_composition()
               ? "The wheel zooms, and a right drag moves the view"
               : chosen_tool(director).hint;
}

}  // namespace shatterbox
