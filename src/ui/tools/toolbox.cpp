#include "ui/tools/toolbox.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "image/codec.hpp"
#include "platform/embedded.hpp"
#include "ui/tools/setting_rows.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

using enum ToolKind::Place;

// clang-format off
constexpr auto kTools = std::to_array<ToolKind>({
    {"Shatter", '1', Sandbox, "shatter", make_shatter_tool, "Click anything to shatter it, or drop in a picture of your own",
     "shatter", "Click to shatter. Hovering shows the cracks"},
    {"Crumble", '2', Sandbox, "crumble", make_crumble_tool, "Click to crumble from there, or drag the marker and press Play",
     "crumble", "Click to crumble something away from there"},
    {"Slice", '3', Sandbox, "slice", make_slice_tool, "Drag a line through something or across a rope to cut it, or part way in to crack it", "slice"},
    {"Blast", '4', Sandbox, "blast", make_blast_tool, "Click to blow up all that is in the circle", "blast"},
    {"Throw", '5', Sandbox, "throw", make_throw_tool, "Drag from where the ball starts toward its target, and let go",
     "throw", "Drag from where the ball starts toward its target; further is faster"},
    {"Grab", '6', Sandbox, "grab", make_grab_tool, "Drag anything around, and let go to fling it"},
    {"Place", '7', Both, "place", make_place_tool, "Pick a picture in the panel, and click to place it"},
    {"Arrange", '8', Both, "arrange", make_arrange_tool, "Drag an object to move it, a corner to resize it, the knob to turn it, or a box around several"},
    {"Pin", '9', Both, "pin", make_pin_tool, "Click to pin something where it is, or to let it go"},
    {"Material", '0', Both, "paint", make_material_tool, "Pick a material in the panel, and click what should be made of it"},
    {"Delete", 'X', Both, "delete", make_delete_tool, "Click an object, a shard or a joint to remove it"},
    {"Join", 'J', Both, "join", make_join_tool, "Drag a rope or spring from an object to another, or to the wall. Click for a hinge or weld"},
    {"Shape", 'B', Both, "shape", make_shape_tool, "Drag out a box, a disc or a wedge"},
    {"Goal", 'G', Editor, "goal", make_goal_tool, "Click objects to mark them, and drag the goal's line or box"},
});
// clang-format on

std::shared_ptr<const Sprite> load_icon(std::string_view name) {
    const std::string path = fmt::format("assets/icons/{}.png", name);
    return std::make_shared<const Sprite>(
        path, decode_picture(find_embedded(path).value_or(""), path).image);
}

}  // namespace

std::span<const ToolKind> tool_kinds() {
    return kTools;
}

bool is_torch(const ToolKind& tool, const Stage& stage) {
    return tool.move == "crumble" && makes_fire(stage) &&
           std::ranges::any_of(stage.objects(), [](const Object& object) {
               return object.material().nature == Nature::Burns;
           });
}

const char* name_in_level(const ToolKind& tool, const Stage& stage) {
    return is_torch(tool, stage) ? "Set fire" : tool.name;
}

std::string_view hint_in_level(const ToolKind& tool, const Stage& stage) {
    return is_torch(tool, stage) ? "Click wood to set it on fire from there" : tool.move_hint;
}

const ToolKind& tool_named(std::string_view name) {
    return *std::ranges::find(kTools, name, &ToolKind::name);
}

Toolbox::Toolbox() : fire_icon_(load_icon("fire")), in_hand_(kTools.data()) {
    for (const ToolKind& kind : kTools) {
        slots_.push_back({kind.make(), load_icon(kind.icon)});
    }
}

Pointer Toolbox::read_pointer(const Stage& stage, const Use& how) {
    Pointer pointer{how.view, how.progress};
    const bool has_mouse = ImGui::IsMousePosValid();
    pointer.screen = has_mouse ? from_imgui(ImGui::GetMousePos()) : Vec2(-1);
    pointer.world = glm::clamp(pointer.view.world_to_screen().unapply(pointer.screen + 0.5),
                               -kWorldReach, kWorldReach);
    pointer.over_world = has_mouse && !ImGui::GetIO().WantCaptureMouse;
    pointer.pressed = pointer.over_world && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    if (pointer.pressed) {
        held_ = in_hand_;
        press_world_ = pointer.world;
    }
    pointer.held = held_ != nullptr && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    pointer.released = held_ != nullptr && !pointer.held;
    pointer.press_world = press_world_;
    if (pointer.over_world) {
        constexpr double kSlack =
            8;  // Points. Nobody can aim at a hair, or a letter of small print.
        pointer.hit =
            stage.hit_near(pointer.world, how.progress, kSlack / how.view.pixels_per_metre);
    }
    if (pointer.hit) {
        pointer.target =
            stage.pieces()[pointer.hit->piece].placement(centre_of(pointer.hit->pixel));
    }
    return pointer;
}

void Toolbox::use(ToolContext& context, const Use& how) {
    const Pointer pointer = read_pointer(context.stage(), how);
    const ToolKind& kind = held_ != nullptr ? *held_ : *in_hand_;
    const Slot& slot = slot_of(kind);
    if (pointer.released) {
        held_ = nullptr;
    }
    // Only a mouse that comes to rest selects: not one on its way, or left behind by a dialog.
    const bool resting = from_imgui(ImGui::GetIO().MouseDelta) == Vec2(0) &&
                         std::exchange(rested_at_, pointer.screen) != pointer.screen &&
                         how.resting_selects;
    if (pointer.hit && !context.rules.plain && slot.tool->selects_by_pointing() &&
        (resting || pointer.pressed)) {
        context.select(*pointer.hit);
    }
    if (!slot.tool->picks()) {
        context.picked = {};
    }
    if (!how.is_usable(kind)) {
        return;
    }
    slot.tool->use(context, pointer);
    if (pointer.over_world && how.shows_badge) {
        const Bounds badge{pointer.screen + double{em(0.9F)}, pointer.screen + double{em(2.3F)}};
        ImDrawList& list = *ImGui::GetForegroundDrawList();
        list.AddCircleFilled(to_imgui(badge.centre()), em(1), to_imgui(with_alpha(kInk, 190)));
        draw_picture(list, context.thumbnail(icon_of(kind, context.stage())), Vec2(1), badge,
                     kText);
    }
}

}  // namespace shatterbox
