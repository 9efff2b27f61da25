#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "ui/workbench.hpp"

namespace shatterbox {

struct ToolInfo {
    const char* name = "";
    char key = 0;
    std::string_view icon;  ///< In assets/icons.
    std::string_view hint;
};

/// Metres from the origin. Tools stay within it, so that a saved action is within the limits of a
/// scene.
constexpr double kWorldReach = 1500;

/// The mouse, as a tool sees it. A press on the UI never gets here.
struct Pointer {
    View view;  ///< In points.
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

    [[nodiscard]] virtual ToolInfo info() const = 0;
    virtual void use(Workbench& bench, const Pointer& pointer) = 0;

    /// False for a tool that works on the selected object: the way to the panel must not change it.
    [[nodiscard]] virtual bool selects_by_pointing() const { return true; }

    /// Whether it needs frames even if nothing else happens.
    [[nodiscard]] virtual bool busy() const { return false; }
    /// Its part of the panel.
    virtual void draw_options(Workbench& /*bench*/) {}
};

struct ToolSlot {
    std::unique_ptr<Tool> tool;
    std::shared_ptr<const Sprite> icon;
};

using Toolbox = std::vector<ToolSlot>;

/// The first are those of kLevelTools, in the same order.
Toolbox make_toolbox();

// Each is in the tool_*.cpp file of its family.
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

/// Where a level lets tools work, or else everywhere.
Bounds reach_of_tools(const Workbench& bench);

/// Outlines the piece under the pointer, if there is one.
void highlight_hit(const Workbench& bench, const Pointer& pointer, Rgba colour);

/// The choice of material for new pictures and the material tool.
void draw_material_choice(Workbench& bench);

}  // namespace shatterbox
