#pragma once

#include <array>
#include <optional>

#include "render/gl_window.hpp"
#include "ui/second_click_guard.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/font_set.hpp"

union SDL_Event;

namespace shatterbox {

/// Dear ImGui's context and backends, on one window.
class ImGuiLayer {
public:
    explicit ImGuiLayer(const GlWindow& window);
    ImGuiLayer(const ImGuiLayer&) = delete;
    ImGuiLayer(ImGuiLayer&&) = delete;
    ImGuiLayer& operator=(const ImGuiLayer&) = delete;
    ImGuiLayer& operator=(ImGuiLayer&&) = delete;
    ~ImGuiLayer();

    /// Whether a press must stay in the queue until `drops` can judge it.
    [[nodiscard]] bool presses_must_wait() const { return second_click_.is_undecided(); }
    /// Whether nothing is to see this event, since it is a stray half of a double click.
    [[nodiscard]] bool drops(const SDL_Event& event) const;
    /// True if a frame must see this event before the next one is taken. ImGui samples input
    /// once a frame, so a quick click would otherwise be lost, or land where the mouse went next.
    bool handle(const SDL_Event& event);

    /// Whether the last frame lacked letters that the next may have.
    [[nodiscard]] bool lacks_letters() const { return fonts_.lacks_letters(); }

    /// `own_scale` is the player's, on top of the desktop's.
    void begin_frame(double own_scale);
    static void end_frame();
    static void draw();
    /// Once the frame is on the screen.
    void publish_controls() { controls_.publish(); }

    /// Whether a slider or another control is held.
    static bool control_in_use();

private:
    void follow_display_scale(double own_scale);

    const GlWindow* window_;
    ControlMap controls_;
    FontSet fonts_;
    SecondClickGuard second_click_;
    Vec2 scales_{};  ///< Of the UI, and pixels to the point.
    std::optional<Pixel> mouse_;
    std::array<bool, 3> buttons_{};
    Vec2 wheel_{};
    std::optional<Pixel> mouse_at_wheel_;
};

}  // namespace shatterbox
