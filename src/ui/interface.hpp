#pragma once

#include <string>

#include "ui/crumble_overlay.hpp"
#include "ui/level_menu.hpp"
#include "ui/tool.hpp"
#include "ui/verdict_card.hpp"

union SDL_Event;
struct SDL_Keysym;

namespace shatterbox {

/// All that the player sees over the world and does to it.
class Interface {
public:
    explicit Interface(Workbench& bench) : bench_(&bench) {}

    /// Keys and dropped files.
    void handle(const SDL_Event& event);

    /// Within an ImGui frame. `standing_error` is shown for as long as it is given.
    void update(double frame_ms, const std::string& standing_error);

    /// What the window shows, in points.
    [[nodiscard]] View view() const;
    /// Whether it needs frames even if nothing else happens.
    [[nodiscard]] bool animating() const;

private:
    void press(const SDL_Keysym& key, bool repeat);
    [[nodiscard]] Bounds free_area() const;
    void move_camera();
    Pointer read_pointer();
    void use_tool();
    void draw_hint(const ToolSlot& slot) const;
    void draw_panels();
    void draw_over_world();
    void gather_notices();

    Workbench* bench_;
    Toolbox tools_ = make_toolbox();
    Overlays overlays_;
    CrumbleOverlay crumble_overlay_;
    LevelMenu level_menu_;
    VerdictCard verdict_card_;
    Vec2 free_corner_{};  ///< The top left of what the UI leaves clear.
    /// While the left button is down: the tool that it was pressed with, and where.
    std::optional<std::size_t> held_tool_;
    Vec2 press_world_{};
};

}  // namespace shatterbox
