#pragma once

#include <memory>
#include <optional>

#include "geometry/view.hpp"
#include "ui/tools/tool_context.hpp"

namespace shatterbox {

/// The mouse, as a tool sees it. A press on the UI never gets here.
struct Pointer {
    View view;            ///< In points.
    double progress = 1;  ///< Of the picture, from the tick before (0) to the current one (1).
    Vec2 screen{};
    Vec2 world{};
    bool over_world = false;
    bool pressed = false;
    bool held = false;  ///< From the press up to, but not including, the release.
    bool released = false;
    Vec2 press_world{};
    std::optional<Hit> hit{};
    /// The hit pixel, where the simulation has it. The picture lags that by part of a tick.
    Vec2 target{};

    /// So many points on the screen, in metres.
    [[nodiscard]] double metres(double points) const { return points / view.pixels_per_metre; }
    /// Whether it has left where it was pressed, by more than a hand shakes.
    [[nodiscard]] bool has_dragged() const { return glm::distance(world, press_world) > metres(4); }
    [[nodiscard]] Bounds dragged_box() const {
        return {glm::min(world, press_world), glm::max(world, press_world)};
    }
};

/// A way of using the mouse. It draws its own hints, and changes the world only by actions.
class Tool {
public:
    Tool() = default;
    Tool(const Tool&) = delete;
    Tool(Tool&&) = delete;
    Tool& operator=(const Tool&) = delete;
    Tool& operator=(Tool&&) = delete;
    virtual ~Tool() = default;

    virtual void use(ToolContext& context, const Pointer& pointer) = 0;

    /// False for a tool that works on the selected object: the way to the panel must not change it.
    [[nodiscard]] virtual bool selects_by_pointing() const { return true; }

    /// Whether it shows what is picked. With any other in hand, nothing is.
    [[nodiscard]] virtual bool picks() const { return false; }
    /// Whether it needs frames even if nothing else happens.
    [[nodiscard]] virtual bool busy() const { return false; }
    /// Its part of the panel.
    virtual void draw_options(ToolContext& /*context*/) {}
};

// Each is in the file of its family, and has a line in toolbox.cpp.
std::unique_ptr<Tool> make_shatter_tool();
std::unique_ptr<Tool> make_crumble_tool();
std::unique_ptr<Tool> make_slice_tool();
std::unique_ptr<Tool> make_blast_tool();
std::unique_ptr<Tool> make_throw_tool();
std::unique_ptr<Tool> make_grab_tool();
std::unique_ptr<Tool> make_place_tool();
std::unique_ptr<Tool> make_arrange_tool();
std::unique_ptr<Tool> make_pin_tool();
std::unique_ptr<Tool> make_material_tool();
std::unique_ptr<Tool> make_delete_tool();
std::unique_ptr<Tool> make_join_tool();
std::unique_ptr<Tool> make_shape_tool();
std::unique_ptr<Tool> make_goal_tool();

/// Words above the pointer, clear of the tool's badge.
void draw_warning(const std::string& words, const Pointer& pointer);
/// As draw_warning, for what is no mistake.
void draw_remark(const std::string& words, const Pointer& pointer);

/// Outlines the piece under the pointer, if there is one.
void highlight_hit(const ToolContext& context, const Pointer& pointer, Rgba colour);
void highlight(const Piece& piece, const Pointer& pointer, Rgba colour);
void highlight(const Joint& joint, const Pointer& pointer, Rgba colour);
std::optional<int> joint_under(const ToolContext& context, const Pointer& pointer);
/// The lines that something has snapped to.
void draw_snap(const Snap& snap, const ToolContext& context, const Pointer& pointer);

}  // namespace shatterbox
